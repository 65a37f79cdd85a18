from django import forms
from django.http import Http404, HttpRequest


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=1_000_000)

    def clean_page(self) -> int:
        return self.cleaned_data["page"] or 1


def page_of(request: HttpRequest) -> int:
    form = PageForm(request.GET)
    if not form.is_valid():
        raise Http404
    page: int = form.cleaned_data["page"]
    return page
