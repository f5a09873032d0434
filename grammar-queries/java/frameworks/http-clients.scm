; when: RestTemplate|WebClient|WebTestClient|RestClient|retrofit2|FeignClient|RequestLine|Exchange\(|java\.net\.http|okhttp3|restassured|localVarPath

((method_invocation name: (_) @method arguments: (argument_list . (_) @path)) @requests
  (#match? @method "^(get|post|patch)For(Object|Entity|Location)$") (#set! channel "http"))
((method_invocation object: (_) @_client name: (_) @method arguments: (argument_list . (_) @path)) @requests
  (#any-of? @method "put" "delete") (#match? @_client "(?i)(rest|template)$") (#set! channel "http"))
((method_invocation object: (_) @_client name: (_) @method arguments: (argument_list . (_) @path)) @requests
  (#any-of? @method "get" "post" "put" "patch" "delete") (#match? @_client "^(RestAssured|(RestAssured\\.)?(given|when)\\((?s:.*))$") (#set! channel "http"))
((method_invocation name: (_) @_exchange arguments: (argument_list . (_) @path . (_) @method)) @requests (#eq? @_exchange "exchange") (#set! channel "http"))
([(method_invocation object: (method_invocation object: (_) @of name: (_) @_method arguments: (argument_list . (_) @method .)) name: (_) @_uri arguments: (argument_list . (_) @path))
  (method_invocation object: (method_invocation object: (_) @of name: (_) @method @_verb) name: (_) @_uri arguments: (argument_list . (_) @path))] @requests
  (#eq? @_uri "uri") (#eq? @_method "method") (#any-of? @_verb "get" "post" "put" "patch" "delete" "head") (#set! channel "http"))
((method_invocation object: (method_invocation name: (_) @_base arguments: (argument_list . (_) @path .))) @mount (#eq? @_base "baseUrl"))
((method_invocation object: (_) @_class name: (_) @_create arguments: (argument_list . (_) @path .)) @mount
  (#any-of? @_class "WebClient" "RestClient") (#eq? @_create "create"))

; The builders of the JDK and of OkHttp, where a method may follow the address.
([(method_invocation object: (method_invocation name: (_) @_uri arguments: (argument_list . (_) @path .)) @requests name: (_) @method)
  (method_invocation object: (method_invocation object: (method_invocation name: (_) @_uri arguments: (argument_list . (_) @path .)) @requests) name: (_) @method)
  (method_invocation object: (method_invocation object: (method_invocation object: (method_invocation name: (_) @_uri arguments: (argument_list . (_) @path .)) @requests)) name: (_) @method)]
  (#any-of? @_uri "uri" "url" "newBuilder") (#match? @method "^(?i:get|post|put|patch|delete)$") (#set! channel "http"))
((method_invocation object: (method_invocation object: (_) @_builder name: (_) @_uri arguments: (argument_list . (_) @path .)) @requests name: (_) @_build)
  (#any-of? @_uri "uri" "url") (#eq? @_build "build") (#match? @_builder "Builder\\(\\)$") (#set! channel "http") (#set! name "GET"))

; Interfaces that a library makes clients of: Retrofit's, Feign's and Spring's.
((method_declaration (modifiers (annotation name: (_) @method arguments: (_ . [(element_value_pair value: (_) @path) (_) @path])) @requests))
  (#match? @method "^(GET|POST|PUT|PATCH|DELETE|HEAD|(Get|Post|Put|Patch|Delete)Exchange)$") (#set! channel "http") (#set! is abstract))
((method_declaration (modifiers (annotation name: (_) @_line arguments: (_ . (_) @method @path)) @requests))
  (#eq? @_line "RequestLine") (#set! channel "http") (#set! is abstract))
((interface_declaration (modifiers (annotation name: (_) @_client))
   body: (_ (method_declaration (modifiers (annotation name: (_) @_mapping arguments: (_ (element_value_pair key: (_) @_key value: (_) @method))) @requests))))
  (#eq? @_client "FeignClient") (#eq? @_mapping "RequestMapping") (#eq? @_key "method") (#set! channel "http") (#set! is abstract))
((interface_declaration (modifiers (annotation name: (_) @_client)) body: (_ (method_declaration (modifiers (annotation name: (_) @method) @requests))))
  (#eq? @_client "FeignClient") (#match? @method "Mapping$") (#set! channel "http") (#set! is abstract))

; What OpenAPI Generator writes.
((block (local_variable_declaration declarator: (_ name: (_) @_path value: (_) @path) @requests)
   (return_statement (method_invocation arguments: (argument_list (identifier) @_path . (string_literal) @method))))
  (#eq? @_path "localVarPath") (#set! channel "http") (#set! is abstract))

((method_invocation object: (_) @_class name: (_) @_create arguments: (argument_list . (_) @item .)) @text (#eq? @_class "URI") (#eq? @_create "create"))
((method_invocation object: (_) @item name: (_) @_replace arguments: (argument_list . (_) @_old)) @text (#match? @_replace "^replace(All)?$") (#match? @_old "\\{"))
