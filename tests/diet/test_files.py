import pytest

from roughlab.diet.exclusions import resolve_exclusions
from roughlab.diet.log_file import read_log
from roughlab.diet.nutrients import NUTRIENTS
from roughlab.diet.pantry import bundled_pantry
from roughlab.diet.pantry_file import read_pantry, template_frame
from roughlab.exports.workbook import to_xlsx
from roughlab.messages import RoughLabError
from roughlab_app.catalogues import LANGUAGES, translator

LOG = "user,date,food\n007,{0},rice\n007,{1},egg\n007,{1},Eggs\n007,{1},egg\nBo,{0},rice\n"
FIGURES = ",".join(NUTRIENTS)
TEMPEH = "192,20.3,10.8,7.6,0,0.07,111,2.7,0"


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-01-31", "2024-02-01"),
        ("2024/9/30", "2024/10/1"),
        ("2024年9月30日", "2024年10月1日"),
        ("31/01/2024", "01/02/2024"),
        ("12/31/23", "1/2/24"),
        ("2024-01-31 18:00", "2024-02-01T07:30:00"),
        ("9", "10"),
        ("Day 9", "Day 10"),
        ("31 Jan 2024", "1 Feb 2024"),
    ],
)
def test_rows_with_dates_however_written(dates):
    log = read_log(LOG.format(*dates).encode())
    assert (log.users, log.foods) == (("007", "Bo"), ("egg", "rice"))
    assert log.counts.toarray().tolist() == [[3, 1], [0, 1]] and log.days.toarray().tolist() == [
        [1, 1],
        [0, 1],
    ]
    assert log.history("007").recent == pytest.approx([3, 0.5 ** (1 / 7)])


def test_chinese_headers_in_any_order():
    log = read_log("食物,备注,姓名,日期\n米饭,好,张三,2024-01-01\n鸡蛋,,李四,2024-01-01\n".encode("gb18030"))
    assert log.history("张三").counts.tolist() == [1, 0] and log.foods == ("米饭", "鸡蛋")


def test_a_name_in_another_case_is_the_same_person_and_codes_stay_apart():
    log = read_log(b"user,date,food\nAnn,1,1.1\nANN,1,11\nAnn,2,11\n")
    assert (log.users, log.foods, log.counts.toarray().tolist()) == (("Ann",), ("1.1", "11"), [[1, 2]])


def test_a_matrix_may_have_its_people_last():
    assert read_log(b"rice,egg,user\n3,1,Ann\n0,2,Bo\n").history("Ann").counts.tolist() == [3, 1]


def test_cooked_figures_for_rice_get_cooked_portions():
    rice = read_pantry(f"food,{FIGURES}\nrice,116,2.6,0.3,25.9,0,0.02,7,1.3,0\n".encode()).pantry["rice"]
    assert (rice.state, rice.least_g) == ("cooked", 150)


def test_a_matrix_with_blanks_and_totals():
    log = read_log(b"who,rice,egg,Total\n01,3,,3\n02,1,2,3\nTotal,4,2,6\n")
    assert (log.users, log.foods, log.counts.toarray().tolist()) == (
        ("01", "02"),
        ("rice", "egg"),
        [[3, 0], [1, 2]],
    )


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (LOG.format("01/02/2024", "02/01/2024"), "log_ambiguous_date"),
        (LOG.format("2024-01-01", "someday"), "log_bad_date"),
        (LOG.format("2024-01-01", ""), "log_cell_empty"),
        ("user,food\nAnn,rice\n", "log_columns"),
        ("user,rice,egg\nAnn,1,2\nBo,-1,2\n", "log_bad_count"),
        ("user,when,what\nAnn,monday,rice\nBo,monday,egg\n", "log_bad_count"),
        ("user,rice,egg\nAnn,0,0\n", "empty_log"),
        ("rice,egg\n1,2\n3,4\n", "log_without_people"),
    ],
)
def test_a_bad_log_names_its_fault(text, code):
    with pytest.raises(RoughLabError) as refusal:
        read_log(text.encode())
    assert refusal.value.code == code


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_template_reads_back_as_it_was(language):
    own = read_pantry(to_xlsx({"foods": template_frame(language, translator(language))}), alone=True)
    assert len(own.pantry) == 3 and not own.notes
    for food in own.pantry:
        ours = bundled_pantry()[food.id]
        assert (food.per_100g, food.state, food.least_g) == (ours.per_100g, ours.state, ours.least_g)
        assert food.contains >= ours.contains


def test_units_are_converted_and_a_known_food_keeps_its_allergens():
    header = "食物名称,能量（kJ）,蛋白质(g),脂肪/g,碳水化合物,"
    header += "维生素A(μgRAE),硫胺素(微克),钙(mg),铁(mg),维生素C(mg)"
    pantry = read_pantry(f"{header}\n豆腐,418.4,8,5,5,Tr,60,100,1.5,0\n".encode()).pantry
    assert pantry["tofu"].per_100g == pytest.approx((100, 8, 5, 5, 0, 0.06, 100, 1.5, 0))
    assert pantry["tofu"].contains == {"soy"} and len(pantry) == len(bundled_pantry())


def test_an_unknown_figure_is_never_zero_and_doubtful_rows_are_named():
    rows = [
        f"tempeh,protein,{TEMPEH}",
        "gap,protein,192,20.3,10.8,7.6,,0.07,111,2.7,0",
        f"kj,protein,8{TEMPEH}",
        f"odd,,{TEMPEH}",
    ]
    own = read_pantry("\n".join([f"food,role,{FIGURES}", *rows]).encode(), alone=True)
    assert [food.food.name_en for food in own.pantry] == ["tempeh"]
    assert [(note.code, note.particulars["foods"]) for note in own.notes] == [
        ("figure_unknown", "gap"),
        ("energy_disagrees", "kj"),
        ("role_unknown", "odd"),
    ]


def test_a_new_food_is_barred_unless_it_is_known_to_be_safe():
    def barred(columns, row, word):
        pantry = read_pantry(f"food,{columns},{FIGURES}\n{row},{TEMPEH}\n".encode(), alone=True).pantry
        return bool(resolve_exclusions([word], pantry).barred & set(pantry.by_id))

    assert barred("role", "tempeh,protein", "peanuts")
    assert not barred("role,contains", "tempeh,protein,soy", "peanuts")
    assert barred("role,contains", "tempeh,protein,soy", "大豆")
    assert barred("role,contains", "tempeh,protein,soy", "Tempeh")
    assert barred("role,contains", "pork dumplings,protein,wheat", "vegetarian")
    assert barred("role,contains", "红烧鱼,protein,none", "fish")
    assert barred("role,contains", "stew,protein,soy sauce", "wheat")
    assert barred("role,contains", "pie,protein,lard", "pork")
    assert barred("role,contains", "pie,protein,butter", "milk")
    assert not barred("role,contains", "stew,protein,meat", "fish")


@pytest.mark.parametrize("iron", ["zinc_mg", "iron (IU)"])
def test_a_missing_nutrient_column_is_named(iron):
    with pytest.raises(RoughLabError, match="no column for iron_mg"):
        read_pantry(f"food,{FIGURES.replace('iron_mg', iron)}\ntofu,{TEMPEH}\n".encode())
