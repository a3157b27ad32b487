"""Results as HTML for a notebook."""

from html import escape

# A longer text shows only this much on each side of a chosen sentence.
LONGEST_WHOLE_TEXT, MARGIN = 20_000, 200
# A notebook is saved with its outputs, so a book must not end up in it.
MOST_CHARACTERS = 100_000


def frame(html: str) -> str:
    # The classes keep MathJax from taking "$5 or $6" for a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" dir="auto" '
        f'style="white-space: pre-wrap; max-height: 30em; overflow: auto">{html}</div>'
    )


def highlighted(text: str, ranges: list[tuple[int, int]]) -> str:
    """`text` with `ranges` marked."""

    def between(start: int, end: int) -> str:
        if len(text) <= LONGEST_WHOLE_TEXT or end - start <= 3 * MARGIN:
            return escape(text[start:end])
        return escape(f"{text[start : start + MARGIN]} […] {text[end - MARGIN : end]}")

    html, done = "", 0
    for shown, (start, end) in enumerate(sorted(ranges)):
        if len(html) > MOST_CHARACTERS:
            return f"{html}\n<em>[{len(ranges) - shown} more sentences]</em>"
        html += f"{between(done, start)}<mark>{escape(text[start:end])}</mark>"
        done = end
    return html + between(done, len(text))
