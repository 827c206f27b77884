import io

import pytest
import xlsxwriter


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "tables":
            item.add_marker(pytest.mark.filterwarnings("ignore::roughlab.messages.Note"))


@pytest.fixture(scope="session")
def workbook():
    """Makes the bytes of an xlsx file from ``{sheet: rows}``; `finish` may do more to the last sheet."""

    def make(sheets, finish=None):
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
            if finish:
                finish(book, sheet)
        return file.getvalue()

    return make
