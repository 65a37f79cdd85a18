import pytest

from games.names.class_lists import first_names_only, read_class_list


@pytest.mark.parametrize(
    "pasted",
    [
        "Aina\nBiel\nÈlia",
        "\ufeff Aina \r\n\r\n\u00a0Biel\r\nÈlia\r\n",
        "Class 4B\n\nName\n1. Aina\n2) Biel\n10 - Èlia",
        "Alumnes de 4t B:\n- Aina\n\u2022 Biel\n* Èlia",
        "Nº\tNombre\n1\tAina\t\n2\tBiel\t\n3\tÈlia\t\n\t\t",
        '"Aina";\n"Biel";\n"Èlia";',
        "Aina, Biel, Èlia",
        "1,Aina,aina@school.test\n2,Biel,biel@school.test\n3,Èlia,elia@school.test",
    ],
)
def test_one_column(pasted):
    assert read_class_list(pasted).names == ["Aina", "Biel", "Èlia"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Aina\tPuig Mas\nJoan Pau\tRoca",
        "First name\tSurname\nAina\tPuig Mas\nJoan Pau\tRoca",
        "Cognoms;Nom\nPuig Mas;Aina\nRoca;Joan Pau",
        "Last name, First name\n1. Puig Mas, Aina\n2. Roca, Joan Pau",
        "Aina,Puig Mas\nJoan Pau,Roca",
    ],
)
def test_two_columns(pasted):
    assert read_class_list(pasted).names == ["Aina Puig Mas", "Joan Pau Roca"]


def test_a_heading_is_reported_and_a_name_that_resembles_one_is_kept():
    assert read_class_list("Pupils\nNomi\nClasina") == (["Nomi", "Clasina"], ["Pupils"])


def test_first_names_keep_just_enough_to_differ():
    names = ["Aina Puig", "Marc Roca", "Marc Vila", "Pol Sala", "Pol Soler", "Jan Mas", "Iris"]
    assert first_names_only(names, ["jan"]) == ["Aina", "Marc R.", "Marc V.", "Pol Sala", "Pol Soler", "Jan M.", "Iris"]
