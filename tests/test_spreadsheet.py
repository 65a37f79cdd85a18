import subprocess
from xml.etree import ElementTree

import pytest

from tests.support.programs import find_program
from tests.support.tables import Table, client_of, downloaded

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("language", "separator"), [("", ","), ("ca", ";"), ("es-MX", ";"), ("de-DE,en;q=0.5", ";")])
def test_the_csv_opens_in_a_spreadsheet_of_its_language(clock, tmp_path, language, separator):
    names = ["Núria", "=1+1", "Puig, Anna", 'a;=2+2 "b"', "a,=3+3"]
    table = Table.race(clock, *names).start()
    for player in table.players:
        table.win(player)
    response = client_of(table.players[0]).get(f"/r/{table.code}/report.csv", headers={"Accept-Language": language})
    (tmp_path / "report.csv").write_bytes(downloaded(response))

    def opened(split_on):
        office = find_program("soffice", package="libreoffice-calc-nogui")
        options = [f"-env:UserInstallation={tmp_path.as_uri()}/profile", f"--infilter=CSV:{ord(split_on)},34,76"]
        command = [
            office,
            "--headless",
            *options,
            "--convert-to",
            "fods",
            "--outdir",
            tmp_path,
            tmp_path / "report.csv",
        ]
        subprocess.run(command, check=True, capture_output=True)
        sheet = (tmp_path / "report.fods").read_text()
        assert "table:formula" not in sheet
        rows = ElementTree.fromstring(sheet).findall(".//{*}table-row")
        return [["".join(cell.itertext()).strip() for cell in row] for row in rows]

    heading, *lines = opened(separator)
    assert heading[:4] == ["date", "game", "level", "player"]
    assert [line[3].replace("'", "") for line in lines] == names
    opened(";" if separator == "," else ",")
