; when: \b(\$?fetch|useFetch|useSWR\w*|axios|ky|supertest|HttpClient|EventSource|sendBeacon|localVarPath|XMLHttpRequest)\b|startsWith\(.http|(\$|jQuery|requests)\.(ajax|get|post|put|patch|delete)|\.(?i:get|post|put|patch|delete)(<.*>)?\(\s*(["'`](/|api/)|`\$\{|\{|[\w.]+ *\+)|\b(url|path): *["'`]/

; `is optional` marks a client that is known by its name alone, and so may be the project's own wrapper.
((call_expression function: (_) @_fetch arguments: (arguments . (_) @path . (_)? @value)) @requests
  (#match? @_fetch "^(await )?((window|globalThis)\\.)?(\\$?fetch|ofetch|use(Lazy)?Fetch|ky)$") (#set! channel "http") (#set! name "GET"))
((call_expression function: (_) @_axios arguments: [(arguments . (_) @path . (_) @value) (arguments . (_) @path @value .)]) @requests
  (#match? @_axios "^(await )?axios(\\.request)?$") (#set! channel "http") (#set! name "GET"))

((call_expression function: (member_expression object: (_) @_jquery property: (_) @method) arguments: (arguments . (_) @path)) @requests
  (#any-of? @_jquery "$" "jQuery") (#any-of? @method "get" "post") (#set! channel "http"))
((call_expression function: (_) @_ajax arguments: [
   (arguments . (object (pair key: (_) @_url value: (_) @path) (pair key: (_) @_type value: (_) @method)))
   (arguments . (object (pair key: (_) @_type value: (_) @method) (pair key: (_) @_url value: (_) @path)))
   (arguments . (_) @path . (object (pair key: (_) @_type value: (_) @method)))
   (arguments . [(string) (template_string) (binary_expression)] @path)]) @requests
  (#any-of? @_ajax "$.ajax" "jQuery.ajax") (#eq? @_url "url") (#any-of? @_type "type" "method") (#set! channel "http") (#set! name "GET"))

; A configuration that holds the address, as in `client.post({ url: "/users" })` and `request({ url: "/users", method: "post" })`.
((call_expression function: [(member_expression object: (_) @of property: (_) @method) (await_expression (member_expression object: (_) @of property: (_) @method))]
   arguments: (arguments . (object (pair key: (_) @_url value: (_) @path)))) @requests
  (#any-of? @method "get" "post" "put" "patch" "delete" "head") (#eq? @_url "url") (#set! channel "http") (#set! is optional))
((call_expression function: [(member_expression object: (_) @of) (_) @of] @_send
   arguments: (arguments (object [(pair key: (_) @_url value: (_) @path) (shorthand_property_identifier) @_url @path]) @value)) @requests
  (#match? @_send "(?i)(^|\\W|_)(axios|request|http|api|ajax|service|client|inject|\\w*instance)$") (#any-of? @_url "url" "path")
  (#set! channel "http") (#set! name "GET") (#set! is optional))

((call_expression function: [(member_expression object: (_) @of property: (_) @method) (await_expression (member_expression object: (_) @of property: (_) @method))]
   arguments: (arguments . (_) @path)) @requests
  (#match? @method "^(get|post|put|patch|delete|head|GET|POST|PUT|PATCH|DELETE)$")
  (#match? @of "^([\\w$]+\\.)*[$_#]?(axios\\w*|ky|https?|requests?|agent|client|instance|api|API|\\w*(api|Api|API|http|Http)(Client|Instance|Service)|\\w+Api)$|^(request|supertest)(\\.agent)?\\(")
  (#set! channel "http") (#set! is optional))
((call_expression function: (_) @of arguments: (arguments . (_) @path . (_)? @value)) @requests
  (#match? @of "^(await )?(this\\.)?[$_#]?(client|instance|api|http|axiosInstance)$") (#set! channel "http") (#set! name "GET") (#set! is optional))
((call_expression function: (member_expression object: (_) @of property: (_) @_send) arguments: (arguments . (_) @method . (_) @path)) @requests
  (#any-of? @_send "request" "open") (#match? @of "(?i)(http|httpClient|xhr|req|request)$") (#match? @method "^.[A-Za-z]{3,7}.$|(?i)method$")
  (#set! channel "http") (#set! is optional))
((call_expression function: (member_expression object: (_) @of property: (_) @_send) arguments: (arguments . [(identifier) (object)] @path @value .)) @requests
  (#eq? @_send "request") (#match? @of "(?i)(axios|http|client|instance|api)$") (#set! channel "http") (#set! name "GET") (#set! is optional))
; A client that is called `api` has a base address, wherever that is set.
((call_expression function: [(member_expression object: (_) @_client) (await_expression (member_expression object: (_) @_client))]) @also
  (#match? @_client "(?i)^[\\w$.]*api(Client|Instance|Service)?$") (#set! is abstract))

([(call_expression function: (_) @_read arguments: (arguments . [(array . (_) @path) (_) @path])) (new_expression constructor: (_) @_read arguments: (arguments . (_) @path))] @requests
  (#match? @_read "^(useSWR(Immutable)?|EventSource|\\$\\.getJSON)$") (#set! channel "http") (#set! name "GET"))
((call_expression function: (_) @_send arguments: (arguments . (_) @path)) @requests
  (#eq? @_send "navigator.sendBeacon") (#set! channel "http") (#set! name "POST"))

; What OpenAPI Generator writes for axios.
((statement_block
   (lexical_declaration (variable_declarator name: (_) @_path value: (_) @path) @requests)
   (lexical_declaration (variable_declarator name: (_) @_options value: (object (pair key: (_) @_key value: (_) @method)))))
  (#eq? @_path "localVarPath") (#eq? @_options "localVarRequestOptions") (#eq? @_key "method") (#set! channel "http") (#set! is abstract))

; A client's base address.
((call_expression function: (member_expression property: (_) @_create) arguments: (arguments . (object (pair key: (_) @_key value: (_) @path)))) @mount
  (#any-of? @_create "create" "extend") (#any-of? @_key "baseURL" "prefixUrl"))

; What leaves an address as it is, but for its parameters and slashes.
((call_expression function: (member_expression object: (_) @item property: (_) @_replace) arguments: (arguments . (_) @_old)) @text
  (#eq? @_replace "replace") (#match? @_old "^.(\\{|:|\\^?\\\\/)"))
((call_expression function: (member_expression object: (_) @item property: (_) @_same) arguments: (arguments) @_none) @text
  (#any-of? @_same "toString" "toUpperCase" "toLowerCase") (#eq? @_none "()") (#match? @item "(?i)(url|method)$"))
((new_expression constructor: (_) @_class arguments: (arguments . (_) @item)) @text (#eq? @_class "URL"))
; A whole address is the exception.
((ternary_expression condition: (_) @_test alternative: (_) @item) @text (#match? @_test "^[\\w.]+\\.startsWith\\(.http"))
