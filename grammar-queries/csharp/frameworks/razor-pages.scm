; when: (page)
; in: **/*.cshtml.cs

; A page's model has a handler for each method, and may have more that a request picks by name.
((method_declaration (modifier) @_public @route name: (_) @handler) (#eq? @_public "public") (#match? @handler "^OnGet([A-Z]|$)") (#set! name "GET"))
((method_declaration (modifier) @_public @route name: (_) @handler) (#eq? @_public "public") (#match? @handler "^OnPost([A-Z]|$)") (#set! name "POST"))
((method_declaration (modifier) @_public @route name: (_) @handler) (#eq? @_public "public") (#match? @handler "^OnPut([A-Z]|$)") (#set! name "PUT"))
((method_declaration (modifier) @_public @route name: (_) @handler) (#eq? @_public "public") (#match? @handler "^OnPatch([A-Z]|$)") (#set! name "PATCH"))
((method_declaration (modifier) @_public @route name: (_) @handler) (#eq? @_public "public") (#match? @handler "^OnDelete([A-Z]|$)") (#set! name "DELETE"))
((method_declaration (modifier) @also name: (_) @_name) (#not-match? @_name "^On(Get|Post|Put|Patch|Delete)(Async)?$") (#match? @_name "^On(Get|Post|Put|Patch|Delete)") (#set! is optional))
; It can be read without a handler.
((class_declaration name: (_) @handler @route (base_list) @_base body: (_) @_all)
  (#match? @_base "Page") (#not-match? @_all "\\bOnGet(Async)?\\(") (#set! name "GET") (#set! via OnGet OnGetAsync))
