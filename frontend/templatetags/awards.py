"""Drawing and naming tiers, trophies and months."""

from django import template
from django.templatetags.static import static
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.display import skill, wording
from frontend.templatetags.game import icon
from frontend.visitor.guests import names_for
from games.models.record import first_day_of
from games.queries.weeks import Cup
from games.rules.skill import GAMES_TO_BE_LISTED

register = template.Library()


@register.simple_tag
def tier_badge(tier: str, *, named: bool = True) -> SafeString:
    """Without `named` it is decoration, beside the tier's name. Someone with no tier has its outline."""
    return _drawn(tier or "no-tier", wording.TIER_NAMES[tier] if tier and named else None)


@register.simple_tag
def trophy(place: int, *, named: bool = True) -> SafeString:
    return _drawn(f"trophy-{place}", wording.TROPHY_NAMES[place] if named else None)


@register.filter
def trophy_of(trophies: dict[int, int] | str, player_id: int) -> str:
    return trophy(trophies[player_id]) if isinstance(trophies, dict) and player_id in trophies else ""


@register.simple_tag
def games_so_far(games: int, needed: int = GAMES_TO_BE_LISTED) -> SafeString:
    """Towards a tier or a jump, beside words that say the same."""
    pips = "".join('<i class="done"></i>' if number < games else "<i></i>" for number in range(needed))
    return SafeString(f'<span class="pips" aria-hidden="true">{pips}</span>')


@register.simple_tag(takes_context=True)
def cup_headline(context: template.RequestContext, cup: Cup) -> str:
    names = names_for(context.request)
    others = [names.of_acquaintance(one.player, one.name) for one in cup.winners if not names.is_viewer(one.player)]
    listed = {"names": get_text_list(others, _("and"))}
    if len(others) < len(cup.winners):
        return _("You share the cup with %(names)s!") % listed if others else _("You win the cup!")
    return ngettext("%(names)s wins the cup!", "%(names)s share the cup!", len(others)) % listed


@register.filter
def tier_name(tier: str) -> object:
    return wording.TIER_NAMES[tier]


@register.filter
def month_name(month: str) -> str:
    # Translators: a Django date format.
    return date_format(first_day_of(month), _("F Y")).capitalize()


@register.filter
def places_moved(places: int) -> SafeString:
    drawn = '<span class="moved {}" role="img" aria-label="{label}" title="{label}">{}{}</span>'
    return format_html(drawn, "up" if places > 0 else "down", icon("up"), abs(places), label=skill.places_moved(places))


def _drawn(symbol: str, name: object) -> SafeString:
    label = format_html('role="img" aria-label="{}"', name) if name else SafeString('aria-hidden="true"')
    return format_html('<svg class="award" {}><use href="{}#{}"/></svg>', label, static("img/awards.svg"), symbol)
