"""The tables of a Markdown note, each with the headings that it stands under."""

import re
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from caravan.scenario.sheets.table import Table

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|\\\n]*)(?:\\?\|([^\[\]\n]*))?\]\]")
_COMMENT = re.compile(r"%%.*?%%|<!--.*?-->", re.DOTALL)
_HIGHLIGHT = re.compile(r"==([^=\n]+)==")
_LONGEST_TITLE = 60  # of a line in bold that serves as a heading


def _blanked(found: re.Match[str]) -> str:
    """So that later lines keep their numbers."""
    return "\n" * found[0].count("\n")


def _link_words(link: re.Match[str]) -> str:
    """An Obsidian link as a plain one, whose bar cannot be taken for the end of a cell."""
    note, _, heading = link[1].partition("#")
    words = link[2] or heading or note.rpartition("/")[2]
    return f"[{words}](<#{heading}>)" if heading and heading != words else words


def _words(node: SyntaxTreeNode) -> str:
    """As they are read, without bold, links or a dice roller's marks."""
    if node.type in ("text", "code_inline"):
        return (
            re.sub(r"^dice[-\w]*: ?", "", node.content)
            if node.type == "code_inline"
            else node.content
        )
    if node.type in ("softbreak", "hardbreak") or (
        node.type == "html_inline" and "<br" in node.content
    ):
        return " "
    words = "" if node.type == "s" else "".join(map(_words, node.children))
    target = unquote(str(node.attrs.get("href", ""))) if node.type == "link" else ""
    return f"{words} [#{target[1:]}]" if target.startswith("#") else words


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _is_bold_line(node: SyntaxTreeNode) -> bool:
    parts = [
        part.type
        for inline in node.children
        for part in inline.children
        if _words(part).strip(" :")
    ]
    return parts == ["strong"] and len(_words(node)) <= _LONGEST_TITLE


def note_tables(path: Path, text: str) -> list[Table]:
    text = _FRONT_MATTER.sub(_blanked, text.replace("\N{NO-BREAK SPACE}", " "))
    text = _HIGHLIGHT.sub(r"\1", text)
    text = _WIKI_LINK.sub(_link_words, _COMMENT.sub(_blanked, text))
    root = SyntaxTreeNode(MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text))
    tables, prose, blocks = [], "", list(reversed(root.children))
    headings: dict[int, str] = {}
    while blocks:
        node = blocks.pop()
        table = partial(Table, str(path), titles=tuple(headings.values()), prose=prose, unit="line")
        if node.type == "blockquote":
            blocks += reversed(node.children)
        elif node.type == "heading" or (node.type == "paragraph" and _is_bold_line(node)):
            level = int(node.tag[1]) if node.type == "heading" else 7
            headings = {n: words for n, words in headings.items() if n < level} | {
                level: _words(node)
            }
            prose = ""
        elif node.type == "table":
            rows = (row for part in node.children for row in part.children)
            lines = ((_line(row), list(map(_words, row.children))) for row in rows)
            tables.append(table([line for line in lines if any(line[1])]))  # a header may be blank
            headings.pop(7, None)
        elif node.type == "ordered_list":
            first = int(node.attrs.get("start", 1))
            items = [
                (_line(item), [str(n), _words(item)]) for n, item in enumerate(node.children, first)
            ]
            tables.append(table([(_line(node), ["Roll", ""]), *items], is_list=True))
        elif node.type == "paragraph":
            prose = f"{prose} {_words(node)}"[-500:]
    return tables
