import pytest

from games.names import sort_key
from games.names.class_lists import Column, Name, as_listed, first_names_only, names_in, read_sheet


def read(pasted):
    sheet = read_sheet(pasted)
    return sheet.columns and names_in(sheet.rows, sheet.columns)


@pytest.mark.parametrize(
    "pasted",
    [
        "Aina\nBiel\nÈlia",
        "\ufeff Aina \r\n\r\n\u00a0Biel\r\nÈlia\r\n",
        "Class 4B\n\nName\n1. Aina\n2) Biel\n10 - Èlia",
        "Alumnes de 4t B:\n- Aina\n\u2022 Biel\n* Èlia",
        "● Aina\na) Biel\n“Èlia”",
        "Nº\tNombre\n1\tAina\t\n2\tBiel\t\n3\tÈlia\t\n\t\t",
        '"Aina";\n"Biel";\n"Èlia";',
        "Aina, Biel, Èlia",
        "Hi Marta,\n\n1. Aina\n2. Biel ADHD\n3. Èlia\n\nThanks,\nJoan\nSent from my iPhone",
        'Aina <aina@school.test>; Biel <biel@school.test>; "Èlia" <elia@school.test>;',
        "Aina, Biel and Èlia",
        "Aina, Biel i Èlia.",
        "1,Aina,aina@school.test\n2,Biel,biel@school.test\n3,Èlia,elia@student.school.test",
        "Aina\tYear 4\tF\nBiel\tYear 4\tM\nÈlia\tGroup A\tF",
        "Aina\nBiel biel@school.test\nÈlia, elia@school.test",
        "sep=;\nEscola Els Pins\nNom;Notes;Nom del pare\nAina;TDAH;Joan\nBiel;;Pere\nÈlia;;Pol\nTotal;3\nPage 1 of 1",
        "Escola Els Pins\n4t B\nAina (asthma)\nBiel - no nuts\nÈlia\n3 alumnes",
        "Pupils\nName\nAina\nBiel\nPàgina 1 de 2\nName\nÈlia",
        "Aina     12/03/2017\nBiel     01/05/2017\nÈlia     09/09/2017",
    ],
)
def test_first_names(pasted):
    assert read(pasted) == [Name("Aina"), Name("Biel"), Name("Èlia")]


@pytest.mark.parametrize(
    "pasted",
    [
        "First name\tSurname\tNotes\nAina\tPuig Mas\tADHD\nJoan Pau\tRoca",
        "Surname\tForename\tGender\nPuig Mas\tAina\tF\nRoca\tJoan Pau\tM",
        "No.\tSurname\tFirst name\n1\tPuig Mas\tAina\n2\tRoca\tJoan Pau",
        "Primer apellido;Segundo apellido;Nombre\nPuig;Mas;Aina\nRoca;;Joan Pau",
        "1r cognom,2n cognom,Nom de l'alumne\nPuig,Mas,Aina\nRoca,,Joan Pau",
        "Last name, First name\n1. Puig Mas, Aina\n2. Roca, Joan Pau",
        'Student name,Class\n"Puig Mas, Aina",4B\n"Roca, Joan Pau",4B',
        "Puig Mas, Aina\t4t B\nRoca, Joan Pau\t4t B",
        "Puig Mas, Aina; Roca, Joan Pau",
        '"First name", "Last name"\n"Aina", "Puig Mas"\n"Joan Pau", "Roca"',
    ],
)
def test_names_with_surnames(pasted):
    assert read(pasted) == [Name("Aina", "Puig Mas"), Name("Joan Pau", "Roca")]


@pytest.mark.parametrize(
    "pasted",
    [
        "Aina\tPuig\tADHD",
        "Aina\tPuig\nBiel\tSoler",
        '"Aina", "Puig"',
        "Aina Puig, asthma\nBiel Soler",
        "Aina Puig, needs glasses",
        "Cognoms i nom\nPuig Mas Aina",
        "Name\tName\nAina\tJoan",
    ],
)
def test_what_cannot_be_told_is_not_guessed(pasted):
    assert read(pasted) is None


def test_the_teacher_says_which_columns_are_names():
    rows = read_sheet("Puig\tAina\tADHD\nSoler\tBiel").rows
    assert names_in(rows, [Column.SURNAME, Column.FIRST, Column.OTHER]) == [Name("Aina", "Puig"), Name("Biel", "Soler")]
    assert names_in([["Puig Mas Aina"]], [Column.BACKWARDS]) == [Name("Aina", "Puig Mas")]
    assert names_in([["Aina Puig, ADHD"]], [Column.FULL]) == [Name("Aina", "Puig")]


def test_a_title_is_reported_and_a_name_that_resembles_one_is_kept():
    sheet = read_sheet("Class list\nNomi\nClasina\nPage, Emma\nPupil 1")
    assert sheet.left_out == ["Class list"]
    assert [name.full for name in names_in(sheet.rows, sheet.columns)] == ["Nomi", "Clasina", "Emma Page", "Pupil 1"]


def test_first_names_keep_just_enough_to_differ():
    names = read("Aina Puig\nMarc Roca\nMarc Vila\nPol Sala\nPol Soler\nJan Mas\nIris\nEva R.")
    expected = ["Aina", "Marc R.", "Marc V.", "Pol Sala", "Pol Soler", "Jan M.", "Iris", "Eva R."]
    assert first_names_only(names, ["jan"]) == expected


def test_the_same_list_again_is_known_by_its_first_names():
    names = read("Aina Puig\nMarc Roca\nMarc Vila\nPol Sala\nPol Mas")
    assert as_listed(names, ["Aina", "Marc R.", "Marc", "Pol"]) == ["Aina", "Marc R.", "Marc", None, None]


def test_names_sort_by_their_letters():
    names = ["Aina", "Èlia", "Łucja", "Marc", "Ørjan", "Zoe"]
    assert sorted(set(names), key=sort_key) == names
