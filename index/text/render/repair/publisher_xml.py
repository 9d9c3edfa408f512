"""Turns the JATS and MathML in publishers' abstracts into the HTML and LaTeX that are rendered."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MATHS = re.compile(r"<(?P<tag>(?:mml:)?math)\b[^<>]*>(?P<body>.{0,20000}?)</(?P=tag)>", re.DOTALL)
_PREFIX = re.compile(r"(?<=<)(/?)(?:mml|jats):")
_ANY_TAG = re.compile(r"</?[\w:-]+(?:\s[^<>]*)?/?>")
_ATTRIBUTES = re.compile(r"(?<=<)([\w-]+)\s[^<>]*?(/?)>")
_ALTERNATIVES = re.compile(
    r"<(?:jats:)?tex-math\b[^<>]*>[^<]{0,20000}</(?:jats:)?tex-math>\s*(?=<(?:mml:)?math\b)"
)
_HEADING = re.compile(
    r"<(?P<tag>jats:title|h[1-6])>(?P<text>[^<>]{0,200})</(?P=tag)>\s*(?:<jats:p>)?"
)
_JATS_TAG = re.compile(r"<(?P<slash>/?)jats:(?P<name>[\w-]+)[^<>]*>")
_AS_HTML = {"sec": "p", "p": "p", "list": "ul", "list-item": "li", "break": "br"}
_AS_THEY_ARE = ("sub", "sup", "italic", "bold", "sc", "tex-math")
_FORMS = {
    "msub": "{}_{{{}}}",
    "munder": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mfrac": r"\frac{{{}}}{{{}}}",
}


def without_publisher_xml(text: str) -> str:
    if "</" not in text:
        return text
    text = _MATHS.sub(_as_latex, _ALTERNATIVES.sub("", text))
    return _JATS_TAG.sub(_as_html, _HEADING.sub(_as_run_in_heading, text))


def _as_run_in_heading(found: re.Match[str]) -> str:
    heading = found["text"].strip().rstrip(":.")
    return "<p>" if heading.lower() in ("abstract", "") else f"<p><b>{heading}:</b> "


def _as_html(tag: re.Match[str]) -> str:
    name = tag["name"] if tag["name"] in _AS_THEY_ARE else _AS_HTML.get(tag["name"])
    return f"<{tag['slash']}{name}>" if name else ""


def _as_latex(found: re.Match[str]) -> str:
    from xml.etree.ElementTree import ParseError, fromstring  # Few abstracts need it.

    body = _ATTRIBUTES.sub(r"\1\2>", _PREFIX.sub(r"\1", found["body"]))
    if not body.lstrip().startswith(("<m", "<semantics")):  # A paper may be about a `<math>` token.
        return found[0]
    try:
        return f"${_latex_of(fromstring(f'<mrow>{body}</mrow>')).strip()}$"
    except (ParseError, RecursionError):
        return _ANY_TAG.sub("", body)


def _latex_of(element: "Element") -> str:
    if element.tag.startswith("annotation"):
        return ""
    parts = list(map(_latex_of, element))
    form = _FORMS.get(element.tag, "")
    if form and len(parts) == form.count("{}"):
        return form.format(*parts)
    text = (element.text or "").strip()
    if element.tag == "mtext":
        return rf"\text{{{element.text or ''}}}"
    inner = re.sub(r"[%{}$&#]", r"\\\g<0>", text) + "".join(parts)
    return rf"\sqrt{{{inner}}}" if element.tag == "msqrt" else inner
