from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.export.pdfs import paper_named, sheets_as_pdf
from tests.boards import block, board


def test_a_pdf_of_ten_times_as_many_pieces(figures):
    def crowded(count):
        pieces = (
            block(1.5 + i % 55 * 1.7, 1 + i // 55 * 1.25, 0.8, 0.5 + i % 7 / 50, angle=i)
            for i in range(count)
        )
        return board(*pieces, rules="", table="8x4")

    def write(layout):
        sheets_as_pdf([layout], paper_named("a4"), ExportOptions())

    _, small, large = figures.times(write, [crowded(count) for count in (10, 200, 2000)])
    figures.report(
        "A PDF of 2,000 pieces", large / 1000, "s", "15 times", ("200 pieces", small / 1000)
    )
