# What well-known packages without types make at run time. Each section adds to the installed module of its name:
# a class joins the one that is called the same, and a signature stands for the function's own.

# module: django.forms.forms

class BaseForm:
    cleaned_data: dict[str, Any]
    fields: dict[str, Any]
    initial: dict[str, Any]
    def clean(self) -> dict[str, Any]: ...

# module: django.http.request

from django.contrib.sessions.backends.base import SessionBase

class QueryDict:
    def __getitem__(self, key) -> str: ...
    def get(self, key, default=None) -> str: ...
    def getlist(self, key, default=None) -> list[str]: ...
    def copy(self) -> QueryDict: ...

class HttpRequest:
    GET: QueryDict
    POST: QueryDict
    FILES: MultiValueDict
    META: dict[str, Any]
    COOKIES: dict[str, str]
    method: str
    path: str
    path_info: str
    session: SessionBase

# module: django.views.generic.base

from django.http.request import HttpRequest

class ContextMixin:
    def get_context_data(self, **kwargs) -> dict[str, Any]: ...

class View:
    request: HttpRequest
    kwargs: dict[str, Any]

# module: django.core.cache

cache: BaseCache

# module: django.db

from django.db.backends.base.base import BaseDatabaseWrapper

connection: BaseDatabaseWrapper

# module: django.core.management.base

class BaseCommand:
    stdout: OutputWrapper
    stderr: OutputWrapper

# module: django.test.testcases

from django.test.client import Client

class SimpleTestCase:
    client: Client

# module: django.utils.translation

def gettext(*args) -> str: ...
def gettext_lazy(*args) -> str: ...
def ngettext(*args) -> str: ...
def ngettext_lazy(*args) -> str: ...
def pgettext(*args) -> str: ...
def pgettext_lazy(*args) -> str: ...
def get_language(*args) -> str: ...

# module: django.template.loader

def render_to_string(*args, **kwargs) -> str: ...

# module: requests.api

from requests.models import Response

def request(*args, **kwargs) -> Response: ...
def get(*args, **kwargs) -> Response: ...
def head(*args, **kwargs) -> Response: ...
def options(*args, **kwargs) -> Response: ...
def post(*args, **kwargs) -> Response: ...
def put(*args, **kwargs) -> Response: ...
def patch(*args, **kwargs) -> Response: ...
def delete(*args, **kwargs) -> Response: ...

# module: requests.sessions

from requests.models import Response

class Session:
    def request(self, *args, **kwargs) -> Response: ...
    def send(self, *args, **kwargs) -> Response: ...
