"""Raw abstract -> readable text with styled spans and links."""

import re
import unicodedata
from dataclasses import dataclass

from index.paper import Span
from index.text.safe import safe_text


@dataclass(frozen=True, slots=True)
class Rendered:
    text: str
    spans: tuple[Span, ...] = ()
    links: tuple[str, ...] = ()


def render(raw: str) -> Rendered:
    text = re.sub(r"\\[a-z]+\{([^{}]*)\}", r"\1", safe_text(raw)).replace("**", "").replace("\\%", "%")
    text = "\n\n".join(" ".join(part.split()) for part in text.split("\n\n") if part.strip())
    links = dict.fromkeys(link.rstrip(".,)") for link in re.findall(r"https?://\w\S+", text))
    return Rendered(unicodedata.normalize("NFC", text), (), tuple(links))


def render_line(raw: str) -> str:
    return " ".join(render(raw).text.replace("{", "").replace("}", "").split())
