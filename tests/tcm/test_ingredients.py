import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from opencc import OpenCC

from roughlab.tcm.amounts import HEAVIEST_GRAMS, Amount
from roughlab.tcm.foods import bundled_foods
from roughlab.tcm.ingredients import IngredientReader
from roughlab.tcm.numerals import read_number

READER = IngredientReader(bundled_foods())


def read(text):
    """Each ingredient as its food, or ? and the name as typed, then its grams or ?."""
    return " ".join(
        (food.name_zh if (food := READER.match(each.name)) else f"?{each.name}")
        + ("?" if each.amount.grams is None else f"{each.amount.grams:g}")
        for each in READER.read_list(text)
    )


@pytest.mark.parametrize(
    ("grams", "amounts"),
    {
        300: "300克|300g| 300 G|３００ｇ|0.3kg|.3公斤|0,3 kg|0.3㎏|三百克|叁佰克|六两|6兩|300ml|300 cc|0.3L"
        "|-300g|：约300克左右|（300克）|200-400克|200g～400g|二百到四百克|1只（约300克）|1只约300克|1只，约300克"
        "|2块（每块150克）|150g×2| 2 x 150g|2块(150g/块)|200g+100g|300克（切成3块）|300g * 份数|300 grams",
        750: "一斤半|1斤半|1.5斤|一斤五两|1斤5两|一斤五|七百五克|500克到1千克|¾kg|3/4 kg",
        1000: "两斤|二斤|1,000g|一千克|1千克|一公斤|1升|二十两",
        1500: "一点五千克|一千五百克|1½ kg|1 1/2 kg|1kg 500g",
        250: "半斤|半斤 250克|半斤250克|二百五十克|四分之一公斤",
        100: "二两|两两|一百克|百克|100多克",
        150: "三两|一两百克|两到四两",
        125: "二两半|两三两",
        105: "一百零五克",
        25: "半两|五钱|二三十克",
        453.6: " 1 lb",
    }.items(),
)
def test_weights(grams, amounts):
    got = {amount: read(f"鸡肉{amount}") for amount in amounts.split("|")}
    assert got == dict.fromkeys(got, f"鸡肉{grams:g}")


@pytest.mark.parametrize(
    "amount",
    [
        *("", "适量", "3个", "300", " -5g", "05克", "1 200 g", "1.500g", "60克60克", "500-100克", "3/0斤"),
        *("十十克", "999999克", "1e3g", "（每个50克）", "3个（或干的30克）", "十几克", "不到100克"),
    ],
)
def test_an_unclear_amount_is_never_a_weight(amount):
    for each in READER.read_list(f"鸡肉{amount}"):
        assert each.amount.grams is None or READER.match(each.name) is None
    assert "?" in read(f"鸡肉{amount}")


@pytest.mark.parametrize(
    ("text", "amount"),
    {
        "鸡蛋3个": Amount(count=3, unit="个"),
        "鸡蛋一两个": Amount(count=1.5, unit="个"),
        "雞半隻": Amount(count=0.5, unit="只"),
        "2 tbsp sugar": Amount(count=2, unit="tbsp"),
        "盐少许": Amount(unit="适量"),
        "a pinch of salt": Amount(unit="适量"),
    }.items(),
)
def test_counts(text, amount):
    assert [each.amount for each in READER.read_list(text)] == [amount]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "鸡肉300克，紅棗 15g，小米三两": "鸡肉300 红枣15 小米150",
        "鸡肉300克红枣15克 小米三两百合十克": "鸡肉300 红枣15 小米150 百合10",
        "300克鸡肉 15克红枣+20克山药": "鸡肉300 红枣15 山药20",
        "鸡肉300克和红枣15克/山药20克。": "鸡肉300 红枣15 山药20",
        "田七十克,三七片10克,五花肉半斤": "三七10 三七10 五花肉250",
        "盐，葱、姜各5克，葱姜蒜各10克": "盐? 葱5 生姜5 葱10 生姜10 大蒜10",
        "葱，姜，蒜各5克": "葱5 生姜5 大蒜5",
        "盐，鸡蛋2个（各50克），糖，鸡腿2个共300克": "盐? 鸡蛋100 白糖? 鸡腿300",
        "salt, 2 eggs (50 g each), ginger and garlic 5 g each": "盐? 鸡蛋100 生姜5 大蒜5",
        "葱段、姜片各5克": "葱5 生姜5",
        "葱、姜共20克": "葱? 生姜?",
        "鸡肉 红枣15克 山药": "鸡肉? 红枣15 山药?",
        "主料：鸡肉300克 调料：（盐3克，糖5克）": "鸡肉300 盐3 白糖5",
        "红枣，(山药200克)": "红枣? 山药200",
        "1. 鸡肉：300克\r\n2、红枣15克\n- 小米 0.5kg": "鸡肉300 红枣15 小米500",
        "鸡肉300克，洗净切块，剁椒，神仙草20克": "鸡肉300 辣椒酱? ?神仙草20",
        "鸡肉300克（切块，红枣15克": "鸡肉300 ?（切块? 红枣15",
        "2 eggs (100 g), 300g of chicken breast and 1 lb beef, chopped": "鸡蛋100 鸡胸肉300 牛肉453.6",
    }.items(),
)
def test_lists(text, expected):
    assert read(text) == expected


def test_every_known_name_survives_beside_an_amount():
    traditional = OpenCC("s2t").convert
    misread = [
        text
        for food in bundled_foods()
        for name in food.names
        for text in (f"{name} 150g", f"150 g {name}", traditional(f"{name}三两"))
        if read(text) != f"{food.name_zh}150"
    ]
    assert misread == []


def in_chinese(number):
    """The obvious way to write 1 to 9,999."""
    places = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    text = "".join(
        "零" if digit == "0" else "零一二三四五六七八九"[int(digit)] + place for digit, place in places
    )
    return text.strip("零").replace("零零", "零")


def test_every_chinese_number_to_9999():
    assert [number for number in range(1, 10_000) if read_number(in_chinese(number)) != number] == []


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("鸡肉盐葱姜各共克斤两半三十百点分之0159.,/-x×½ ()（）、，+=个每g\n", max_size=30))
def test_any_text_gives_sane_weights(text):
    for each in READER.read_list(text):
        assert each.name and each.name in text
        assert each.amount.grams is None or 0 <= each.amount.grams <= HEAVIEST_GRAMS


@pytest.mark.parametrize(
    "marks",
    [
        ("①", "②"),
        ("❶", "❷"),
        ("⑴", "⑵"),
        ("⒈", "⒉"),
        ("㈠", "㈡"),
        ("（1）", "（2）"),
        ("1.", " 2."),
        ("1、", "；2、"),
    ],
)
def test_the_numbers_of_a_list_are_no_amounts(marks):
    assert read("{}烏雞1斤{}枸杞子廿克".format(*marks)) == "乌鸡500 枸杞20"


def test_aromatics_run_together_are_parted_unless_they_share_a_weight():
    assert read("蔥薑蒜適量") == read("葱，姜，蒜")
    assert read("葱姜蒜30克") == "?葱姜蒜30"
