import re

from tests.support.environment import PROJECT


def test_no_media_query_uses_ranges_which_safari_before_16_4_ignores():
    sources = [path for path in (PROJECT / "frontend" / "assets").rglob("*") if path.suffix in (".css", ".js")]
    queries = [query for path in sources for query in re.findall(r"(?:@media|matchMedia)[^{;]*", path.read_text())]
    assert len(queries) > 10
    assert [query for query in queries if re.search("[<>]", query)] == []
