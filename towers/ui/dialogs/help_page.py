"""The page of the Help window: one topic's text, with its pictures."""

import tkinter as tk
from collections.abc import Callable, Sequence
from itertools import groupby
from tkinter import ttk

from towers.storage.help_book import Block, HelpPicture, Topic
from towers.ui import platform, theme
from towers.ui.cards.decks import Deck
from towers.ui.dialogs.base import text_width
from towers.ui.dialogs.help_pictures import PagePictures
from towers.ui.timer import Timer

# The limits of a picture's width, in line heights.
_PICTURES_LEAST, _PICTURES_MOST = 10, 40
_SETTLED_MS = 80


class Page(ttk.Frame):
    def __init__(self, parent: tk.Misc, deck: Deck, follow: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._deck = deck
        self._follow = follow
        self._pictures = PagePictures(self, deck, 0)
        self._sized = False
        self._refit = Timer(self, self.redraw)
        self._shown: tuple[Topic, Sequence[str]] | None = None
        self.text = text = tk.Text(
            self, wrap="word", width=1, height=1, cursor="arrow", takefocus=1
        )
        text.configure(
            background=theme.PAPER, foreground=theme.INK, font=theme.text_font(self, 1.1)
        )
        text.configure(borderwidth=0, highlightthickness=0)
        bar = ttk.Scrollbar(self, command=text.yview)
        text.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        text.pack(fill="both", expand=True)
        for tag, scale in (("title", 1.8), ("heading", 1.25)):
            font = theme.text_font(self, scale, "bold")
            text.tag_configure(tag, font=font, foreground=theme.FELT)
        text.tag_configure("bold", font=theme.text_font(self, 1.1, "bold"))
        text.tag_configure("picture", justify="center")
        text.tag_configure("link", foreground=theme.LINK, underline=True)
        text.tag_configure("found", background=theme.GOLD, foreground=theme.INK)
        text.tag_bind("link", "<Enter>", lambda event: text.configure(cursor="hand2"))
        text.tag_bind("link", "<Leave>", lambda event: text.configure(cursor="arrow"))
        text.tag_bind("link", "<ButtonRelease-1>", self._link_clicked)
        # The cursor of a read-only text is not shown, so the arrows scroll instead.
        text.bind("<Up>", f"{text} yview scroll -2 units; break")
        text.bind("<Down>", f"{text} yview scroll 2 units; break")
        text.bind("<Configure>", self._resized)

    def show(self, topic: Topic, marked: Sequence[str]) -> None:
        text, self._shown = self.text, (topic, marked)
        text.configure(state="normal")
        for picture in text.winfo_children():
            picture.destroy()
        self._pictures.close()
        self._pictures = PagePictures(text, self._deck, self._room())
        self._set_distances()
        text.delete("1.0", "end")
        text.insert("end", topic.title + "\n", "title")
        for kind, blocks in groupby(topic.blocks, key=lambda block: block.kind):
            if kind == "row":
                self._insert_rows(list(blocks))
            else:
                for block in blocks:
                    self._insert(block)
        text.configure(state="disabled")
        self._pictures.finish()
        for word in marked:
            start = "1.0"
            while found := text.search(word, start, "end", nocase=True):
                start = f"{found} +{len(word)} chars"
                text.tag_add("found", found, start)
        for first in text.tag_ranges("found")[:1]:
            text.see(first)

    def redraw(self, deck: Deck | None = None) -> None:
        """Draw the topic again for a new text size, width or deck, and keep the scroll position."""
        self._deck = deck or self._deck
        if self._shown:
            top = self.text.index("@0,0")
            self.show(*self._shown)
            self.text.yview(top)

    def destroy(self) -> None:
        self._refit.cancel()
        super().destroy()
        self._pictures.close()

    def _room(self) -> int:
        """The width for pictures. It changes in steps, so that most resizing redraws nothing."""
        unit = theme.em(self)
        lines = (self.text.winfo_width() - 3 * unit) * 2 // unit / 2
        return int(unit * max(_PICTURES_LEAST, min(lines, _PICTURES_MOST)))

    def _resized(self, event: "tk.Event[tk.Text]") -> None:
        """Redraw at once when the page first gets a size, and later only when resizing pauses."""
        self._refit.cancel()
        if self._room() != self._pictures.room:
            self._refit.start(_SETTLED_MS if self._sized else 0)
        self._sized = True

    def _set_distances(self) -> None:
        text, unit = self.text, theme.em(self)
        text.configure(padx=unit * 3 // 2, pady=unit, spacing2=unit // 5, spacing3=unit * 2 // 3)
        for tag in ("title", "heading"):
            text.tag_configure(tag, spacing1=unit // 2)
        text.tag_configure("bullet", lmargin2=unit, tabs=(unit,), spacing3=unit // 2)
        text.tag_configure("row", spacing3=unit // 2)
        text.tag_configure("picture", spacing2=0)

    def _link_clicked(self, event: "tk.Event[tk.Text]") -> None:
        for tag in self.text.tag_names(f"@{event.x},{event.y}"):
            if tag.startswith("to:"):
                self._follow(tag.removeprefix("to:"))

    def _insert(self, block: Block, *tags: str, tab: str = "\t") -> None:
        text, tags = self.text, (block.kind, *tags)
        if block.picture:
            self._insert_picture(block.picture)
        else:
            if block.kind == "bullet":
                text.insert("end", platform.plain(self, "•\t"), tags)
            for span in block.spans:
                link = ["link", f"to:{span.link}"] if span.link else []
                bold = ["bold"] if span.bold else []
                words = platform.plain(self, span.text.replace("\t", tab))
                text.insert("end", words, (*tags, *link, *bold))
        text.insert("end", "\n", tags)

    def _insert_rows(self, rows: list[Block]) -> None:
        """Insert a table of two columns. On a narrow page, a dash joins each row's two cells."""
        unit, font = theme.em(self), self.text.tag_cget("bold", "font")
        firsts = (row.text.partition("\t")[0] for row in rows)
        column = unit + text_width(self, *firsts, font=font)
        fits = column <= self._room() // 2
        indent = column if fits else unit
        self.text.tag_configure(f"indent:{indent}", lmargin2=indent, tabs=(indent,))
        for row in rows:
            self._insert(row, f"indent:{indent}", tab="\t" if fits else " \N{EN DASH} ")

    def _insert_picture(self, picture: HelpPicture) -> None:
        for part in self._pictures.draw(picture):
            self.text.window_create("end", window=part)
            self.text.tag_add("picture", "end -2 chars")
            for widget in (part, *part.winfo_children()):
                platform.bind_wheel(widget, self._scroll)

    def _scroll(self, steps: int) -> None:
        """Scroll from over a picture, which keeps the wheel's events from the text around it."""
        self.text.yview_scroll(3 * steps * theme.em(self), "pixels")
