"""Exported analyses, and the files of earlier releases, which must always open. Never remake those."""

import io
import json
import shutil
import zipfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest

from roughlab.messages import RoughLabError
from roughlab.review.verdicts import Review
from roughlab.store.analysis_file import analysis_bytes, read_analysis
from roughlab.store.database import Database, default_path
from roughlab.store.limits import CLASSROOM
from roughlab.store.store import Store
from roughlab_app.autosave import analysis_of
from tests.store.samples import CONTENT, CORRECTIONS, VERDICTS, assert_same

KEPT = Path(__file__).parent / "kept"
EXPORTED = analysis_bytes(CONTENT, Review(VERDICTS))


@pytest.mark.parametrize("source", [EXPORTED, KEPT / "version-1.roughlab"], ids=["now", "version 1"])
def test_an_exported_analysis_opens_whole(source):
    content, review = read_analysis(source)
    assert_same(content)
    assert review.verdicts == VERDICTS
    analysis = analysis_of(content)
    assert (analysis.settings.alpha, analysis.settings.columns[0][1].cuts) == (0.7, (2.0,))
    assert analysis.corrections.skipped == ("砂锅",)


def test_a_store_of_schema_1_opens_whole_and_can_be_carried_on():
    shutil.copy(KEPT / "schema-1.sqlite", default_path())
    with closing(Database()) as database:
        store = Store(database)
        (entry,) = store.entries()
        assert_same(store.load(entry.id)[1])
        assert store.review(entry).verdicts == VERDICTS
        assert store.belongings() == {
            "corrections": CORRECTIONS,
            "place": {"analysis": entry.id},
            "reviewer": "甲",
        }
        assert [each.id for each in Store(database, "guest").entries()] == [entry.id]
        assert Store(database, "another").join(entry.link) == entry.id
        changed = tuple(replace(verdict, comment="again") for verdict in VERDICTS)
        for new, old in zip(changed, VERDICTS, strict=True):
            store.record(entry, new, replaces=old)
        assert store.review(entry).verdicts == changed


def altered(change):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(EXPORTED)) as old,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        document = json.loads(old.read("analysis.json"))
        change(document)
        new.writestr("analysis.json", json.dumps(document))
        new.writestr("table.parquet", old.read("table.parquet"))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        lambda document: document.update(format="other"),
        lambda document: document.update(name=7),
        lambda document: document.pop("verdicts"),
        lambda document: document["table"].update(decision="absent"),
        lambda document: document["table"]["columns"].pop(),
        lambda document: document["table"]["columns"][0].update(type="int64"),
        lambda document: document["verdicts"].append(document["verdicts"][0]),
        lambda document: document["verdicts"][0].update(comment=None),
        lambda document: document["verdicts"][0]["rule"]["conditions"][0].update(levels=[9]),
        lambda document: document["verdicts"][0]["rule"]["conditions"][0]["scale"].update(name="absent"),
        lambda document: document["verdicts"][0]["rule"]["conditions"][0]["scale"].update(name="pot"),
    ],
)
def test_a_file_whose_parts_do_not_fit_is_refused(change, refused):
    with refused("damaged_analysis"):
        read_analysis(altered(change))


def test_newer_and_oversized_files_are_refused(refused):
    with refused("newer_analysis"):
        read_analysis(altered(lambda document: document.update(version=2)))
    with refused("too_large_to_save"):
        read_analysis(
            altered(lambda document: document.update(name=" " * 10**6)), replace(CLASSROOM, table=10**5)
        )


def test_damage_anywhere_gives_a_message_or_the_same_analysis(refused):
    for end in (0, 10, len(EXPORTED) // 2, len(EXPORTED) - 1):
        with refused("damaged_analysis"):
            read_analysis(EXPORTED[:end])
    for place in [*range(0, len(EXPORTED), 97), *range(len(EXPORTED) - 140, len(EXPORTED))]:
        with suppress(RoughLabError):
            content, review = read_analysis(
                EXPORTED[:place] + bytes([EXPORTED[place] ^ 0x55]) + EXPORTED[place + 1 :]
            )
            assert (content.table.digest, review.verdicts) == (CONTENT.table.digest, VERDICTS)
