"""The allergens, meats and ways of eating that an exclusion can name."""

from dataclasses import dataclass

from roughlab.messages import N_


@dataclass(frozen=True)
class Avoidance:
    """`tags` are barred: entries of a food's `contains`, or groups of the food table."""

    label: str
    tags: frozenset[str]
    words: tuple[str, ...]


def _avoid(label: str, tags: str, words: str) -> Avoidance:
    return Avoidance(label, frozenset(tags.split()), tuple(words.split(",")))


_POULTRY = "poultry chicken duck"
_MEAT = f"meat pork beef mutton offal blood {_POULTRY}"
_SHELLFISH = "shellfish crustacean mollusc"
_FLESH = f"{_MEAT} fish {_SHELLFISH}"

# The first word of each is its key. A word that is in several bars what each of them bars.
AVOIDANCES = (
    _avoid(
        N_("milk and dairy"),
        "milk dairy",
        "milk,dairy,cow's milk,cow milk,lactose,casein,whey,奶,牛奶,牛乳,"
        "乳,奶类,乳类,奶制品,乳制品,乳糖,鲜奶",
    ),
    _avoid(N_("eggs"), "egg", "egg,egg white,egg yolk,蛋,鸡蛋,蛋类,蛋制品,蛋清,蛋白,蛋黄"),
    _avoid(N_("fish"), "fish", "fish,finfish,fish sauce,鱼,鱼类,鱼肉,海鱼,淡水鱼,鱼露"),
    _avoid(N_("shellfish"), _SHELLFISH, "shellfish,虾蟹贝,甲壳贝类,带壳海鲜,贝壳类"),
    _avoid(
        N_("shrimp and crab"),
        "crustacean",
        "crustacean,crustacea,shrimp,prawn,crab,lobster,crayfish,"
        "甲壳,甲壳类,虾,蟹,虾蟹,虾类,蟹类,螃蟹,虾仁,龙虾,鱼虾",
    ),
    _avoid(
        N_("molluscs"),
        "mollusc",
        "mollusc,mollusk,clam,oyster,mussel,scallop,squid,oyster sauce,"
        "贝,贝类,软体动物,软体类,蛤蜊,牡蛎,生蚝,鱿鱼,蚝油",
    ),
    _avoid(
        N_("all seafood"),
        f"fish {_SHELLFISH}",
        "seafood,海鲜,海产,海产品,水产,水产品,河鲜,鱼虾",
    ),
    _avoid(N_("peanuts"), "peanut", "peanut,groundnut,peanut butter,花生,花生米,花生酱"),
    _avoid(
        N_("tree nuts"),
        "tree_nut",
        "tree nut,walnut,almond,cashew,hazelnut,pistachio,pecan,macadamia,brazil nut,"
        "树坚果,核桃,杏仁,巴旦木,腰果,榛子,开心果,碧根果,夏威夷果",
    ),
    _avoid(N_("all nuts and seeds"), "nut tree_nut peanut", "nut,seed,坚果,坚果类,果仁,干果"),
    _avoid(N_("sesame"), "sesame", "sesame,sesame seed,tahini,芝麻,芝麻酱"),
    _avoid(
        N_("soy"),
        "soy",
        "soy,soya,soybean,soya bean,soy protein,大豆,黄豆,豆制品,大豆制品,大豆类",
    ),
    _avoid(N_("wheat"), "wheat", "wheat,flour,wheat flour,小麦,面粉,面食,小麦粉,小麦制品"),
    _avoid(
        N_("gluten"),
        "wheat gluten",
        "gluten,wheat gluten,coeliac,celiac,rye,麸质,麸,面筋,乳糜泻,麦类,黑麦",
    ),
    _avoid(N_("buckwheat"), "buckwheat", "buckwheat,荞麦"),
    _avoid(N_("celery"), "celery", "celery,celeriac,芹菜"),
    _avoid(N_("mustard"), "mustard", "mustard,芥末"),
    _avoid(
        N_("vegetarian"), _FLESH, "vegetarian,veggie,lacto-ovo vegetarian,素食,素,吃素,素食者,蛋奶素,荤,荤菜"
    ),
    _avoid(N_("vegan"), f"{_FLESH} egg milk dairy", "vegan,plant-based,animal,纯素,全素,纯素食,严格素食"),
    _avoid(N_("all meat and poultry"), _MEAT, "meat,pescatarian,pescetarian,肉,肉类,鱼素"),
    _avoid(N_("red meat"), "pork beef mutton", "red meat,红肉,畜肉"),
    _avoid(N_("pork"), "pork", "pork,pig,swine,猪,猪肉,大肉"),
    _avoid(N_("pork and blood (halal)"), "pork blood", "halal,清真"),
    _avoid(N_("beef"), "beef", "beef,veal,牛,牛肉,牛羊肉"),
    _avoid(N_("mutton"), "mutton", "mutton,lamb,goat,羊,羊肉,牛羊肉"),
    _avoid(N_("poultry"), _POULTRY, "poultry,fowl,禽,禽肉,禽类,家禽"),
    _avoid(N_("chicken"), "chicken", "chicken,鸡,鸡肉"),
    _avoid(N_("duck"), "duck", "duck,鸭,鸭肉"),
    _avoid(N_("offal and blood"), "offal blood", "offal,organ,organ meat,内脏,动物内脏,下水"),
    _avoid(N_("blood"), "blood", "blood,血,动物血,血制品"),
    _avoid(N_("beans and peas"), "legume soy", "bean,legume,pulse,豆,豆类,豆子"),
    _avoid(N_("mushrooms"), "mushroom fungus", "mushroom,fungus,fungi,蘑菇,菇,菌,菌类,菌菇,菇类,食用菌"),
    _avoid(N_("seaweed"), "seaweed", "seaweed,algae,海藻,藻类,海菜"),
    _avoid(N_("onion, garlic and chives"), "allium", "allium,garlic,spring onion,葱,蒜,大蒜,葱蒜,五辛"),
    _avoid(N_("hot peppers"), "spicy", "spicy,chilli,chillies,chili,chilies,hot pepper,辣,辣椒,辛辣"),
    _avoid(N_("citrus fruit"), "citrus", "citrus,citrus fruit,柑橘,柑橘类"),
    _avoid(N_("leafy greens"), "leafy", "leafy greens,greens,leafy vegetable,叶菜,绿叶菜,叶菜类"),
    _avoid(N_("all fruit"), "fruit", "fruit,水果"),
    _avoid(N_("all vegetables"), "vegetable", "vegetable,蔬菜"),
    _avoid(N_("all tubers"), "tuber", "tuber,薯类"),
    _avoid(N_("all grains"), "grain", "grain,cereal,谷物,谷类"),
    _avoid(N_("alcohol"), "alcohol", "alcohol,酒,酒精"),
)

DIETS = ("vegetarian", "vegan", "halal")
"""The groups above that name a way of eating, not something that a food can hold."""

# What ingredients of the food table hold, where their names do not say.
HIDDEN_IN = {
    "soy_sauce": ("soy", "wheat"),
    "chilli_bean_paste": ("soy", "wheat"),
    "sweet_bean_sauce": ("soy", "wheat"),
    "soybean_paste": ("soy", "wheat"),
    "fermented_black_beans": ("soy",),
    "fermented_tofu": ("soy",),
    "oyster_sauce": ("mollusc", "wheat"),
    "mayonnaise": ("egg",),
    "butter": ("milk",),
    "ham": ("pork",),
    "sausage": ("pork",),
    "gelatine": ("pork", "beef"),
    "stock": ("pork", "beef", "chicken"),
    "breadcrumbs": ("wheat",),
    "dumpling_wrapper": ("wheat",),
    "biscuit": ("wheat", "milk", "egg"),
}
