; when: client(\(\))?\.(get|post|put|patch|delete|head|options)\(

; The test clients of Django, Flask and FastAPI.
((call function: (attribute object: (_) @_client attribute: (_) @method) arguments: (argument_list . [(keyword_argument name: (_) @_key value: (_) @path) (_) @path])) @requests
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options") (#any-of? @_key "path" "url")
  (#match? @_client "^(self\\.)?((test|api|async|admin|auth\\w*)_)?client$|\\.test_client\\(\\)$") (#set! channel "http"))
