"""The examples that end each `--help`. A test parses them all."""

GENERAL = (
    "                      # open the reader",
    "dpo                   # open it on a search; in a pipe, print the results",
    "show vaswani 2017     # print one paper",
    "fetch all             # download the main venues",
    "search --help         # the query language",
)

EXAMPLES = {
    "add": ("add ~/Zotero/library.bib", "add accepted.csv --venue ICML --year 2026"),
    "remove": ("remove ~/Zotero/library.bib",),
    "sources": ("sources",),
    "fetch": ("fetch all", "fetch iclr 2020..2026", "fetch arxiv cs.LG cs.CL"),
    "venues": ("venues --json",),
    "search": (
        "search vaswani 2017",
        "search 'neural operator -survey year:2024..' -n 5",
        "search lora --fields id,title,year",
    ),
    "show": ("show attention is all you need", "show dpo --raw"),
    "similar": ("similar dpo -n 5",),
    "suggest": ("suggest venue:iclr26", "suggest --like draft.tex", "suggest --like -"),
    "map": ("map speculative decoding", "map venue:icml26"),
    "seen": ("seen",),
    "mark": ("mark keep 3c096df2", "mark skip -"),
    "note": ("note 3c096df2 compare with ours", "note 3c096df2"),
    "tag": ("tag 3c096df2 to-read", "tag - --remove to-read"),
    "key": ("key 3c096df2", "key 3c096df2 imagenet"),
    "export": ("export is:kept -f cite -o refs.bib", "export dpo -n 10 -f list", "export -"),
    "cite": ("cite dpo", "cite vaswani 2017 --bib refs.bib"),
    "check": ("check main.tex", "check refs.bib --fix"),
    "projects": ("projects", "projects start thesis --like draft.tex"),
    "sync": ("sync ~/Sync/paperpane", "sync --off"),
    "mcp": ("mcp", "mcp --project thesis"),
    "doctor": ("doctor",),
    "completion": ("completion bash",),
}
