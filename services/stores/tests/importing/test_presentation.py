"""Categories, pictures and variants, from each layout."""

import pytest

A, B, C = (f"https://pictures.example/{name}.png" for name in ("a", "w_9,h_9/b", "c"))
WOO = f"""\
ID,Type,SKU,Name,Regular price,Categories,Images,Parent,Attribute 1 name,Attribute 1 value(s)
2,variation,TEE-S,Tee - S,10,,{C},id:1,Size,S
1,variable,TEE,Tee,,"Hats\\, tops > Tees, Sale","{A}, {B}",,Size,"S, M"
3,variation,TEE-M,Tee - M,10,,,TEE,Size,M
4,simple,MUG,Mug,5,Tea &amp; more,mug.png,,Colour,Red
"""
SHOPIFY = f"""\
Handle,Title,Type,Option1 Name,Option1 Value,Variant SKU,Variant Price,Image Src,Variant Image
tee,Tee,Tees,Size,S,TEE-S,10,{A},{C}
tee,,,,M,TEE-M,10,,
tee,,,,,,,"{B}",
mug,Mug,,Title,Default Title,MUG,5,,
"""
PLAIN = f"""\
sku,name,price,category,images,group,options
TEE-S,Tee - S,10,Tees,"{C} {A},{B}",tee,Size: S
TEE-M,Tee - M,10,Tees,"{A} {B}",tee,Size:M;
MUG,Mug,5,,,,
"""


@pytest.fixture
def send(store, owner):
    def post(text):
        headers = {"Content-Type": "text/csv"}
        answer = owner.post(f"{store}/products/import", content=text, headers=headers)
        listed = owner.get(f"{store}/products").json()["items"]
        fields = "category", "images", "group", "options"
        return answer.json(), {p["sku"]: tuple(p[field] for field in fields) for p in listed}

    return post


@pytest.mark.parametrize(
    ("file", "category", "group", "of_the_mug"),
    [
        (WOO, "Hats, tops > Tees", "TEE", "Tea & more"),
        (SHOPIFY, "Tees", "tee", None),
        (PLAIN, "Tees", "tee", None),
    ],
    ids=["woocommerce", "shopify", "plain"],
)
def test_each_layout_fills_all_three(send, file, category, group, of_the_mug):
    _, looks = send(file)

    assert looks == {
        "TEE-S": (category, [C, A, B], group, {"Size": "S"}),
        "TEE-M": (category, [A, B], group, {"Size": "M"}),
        "MUG": (of_the_mug, [], None, {}),
    }
    assert send(file.replace("\n", "\r\n"))[0]["unchanged"] == 3


def test_a_file_without_the_columns_keeps_a_look_and_a_blank_cell_clears_it(send):
    _, before = send(PLAIN)

    assert send("sku,name,price\nTEE-S,Tee - S,11\n")[1] == before
    assert send("sku,name,price,category\nTEE-S,Tee,11,\n")[1]["TEE-S"][:2] == (None, [C, A, B])


def test_a_look_that_cannot_be_kept_is_noted_and_refuses_no_file(send):
    answer, looks = send(f"sku,name,price,category,image\nMUG,Mug,5,{'x' * 201},mug.png\n")

    assert looks == {"MUG": (None, [], None, {})}
    assert "not a web address" in answer["rows"][0]["note"]
    assert "category is longer" in answer["rows"][0]["note"]
