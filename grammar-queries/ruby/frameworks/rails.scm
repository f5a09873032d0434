; in: **/config/routes/**/*.rb
; else: routes\.draw|(?m)^ *resources +:\w+(, *\w+:.*[^o\r])?\r?$

; A name that is given comes before the one that the path suggests.
((call method: (_) @_root arguments: (_ (pair key: (_) @_key value: (_) @key)) @also) (#eq? @_root "root") (#match? @_key "^:?as$") (#set! spelled "{word}"))
((call arguments: (_ (pair key: (_) @_key value: [(string) (simple_symbol)] @key)) @also block: (_)? @also) (#match? @_key "^:?as$"))

((call !receiver method: (_) @method arguments: (_ . (pair key: (string) @path value: [(string) @module (simple_symbol) @name (_)])) @route)
  (#any-of? @method "get" "post" "put" "patch" "delete") (#set! spelled "{word}"))
((call !receiver method: (_) @method arguments: (_ . [(string) (simple_symbol)] @path) @route)
  (#any-of? @method "get" "post" "put" "patch" "delete") (#set! spelled "{word}"))
((call !receiver method: (_) @_match
   arguments: (_ . [(pair key: (string) @path value: [(string) @module (_)]) (string) @path (simple_symbol) @path]
     (pair key: (_) @_via value: [(array (_)* @method) (symbol_array (_)* @method) (_) @method])?) @route)
  (#eq? @_match "match") (#match? @_via "^:?via$") (#set! spelled "{word}"))
((call !receiver method: (_) @_root arguments: (_ . (string)? @module) @route) (#eq? @_root "root") (#set! name "GET") (#set! spelled "root"))
((call !receiver method: (_) @_resources arguments: (_ . (simple_symbol) @path) @route block: (_)? @mount)
  (#eq? @_resources "resources")
  (#set! actions "GET / index {many}" "GET /new new new_^{one}" "POST / create {many}" "GET /:{id} show {one}" "GET /:{id}/edit edit edit_^{one}"
    "PATCH /:{id} update {one}" "PUT /:{id} update {one}" "DELETE /:{id} destroy {one}"))
((call !receiver method: (_) @_resources
   arguments: (_ (simple_symbol) . (simple_symbol) @path @owner @key @route
     (pair key: (_) @_only value: [(array (_)+ @item) (symbol_array (_)+ @item) (_) @item])?
     (pair key: (_) @_except value: [(array (_)* @otherwise) (symbol_array (_)* @otherwise) (_) @otherwise])?))
  (#eq? @_resources "resources") (#match? @_only "^:?only$") (#match? @_except "^:?except$")
  (#set! actions "GET / index {many}" "GET /new new new_^{one}" "POST / create {many}" "GET /:{id} show {one}" "GET /:{id}/edit edit edit_^{one}"
    "PATCH /:{id} update {one}" "PUT /:{id} update {one}" "DELETE /:{id} destroy {one}"))
((call !receiver method: (_) @_resource arguments: (_ . (simple_symbol) @path) @route block: (_)? @mount)
  (#eq? @_resource "resource") (#set! plural true)
  (#set! actions "GET /new new new_^{word}" "POST / create {word}" "GET / show {word}" "GET /edit edit edit_^{word}" "PATCH / update {word}"
    "PUT / update {word}" "DELETE / destroy {word}"))
((call method: (_) @_resources block: (_) @also) (#eq? @_resources "resources") (#set! prefix "{path}/:{one}_{id}") (#set! spelled "{one}_{}"))
((call method: (_) @_group block: (_) @also) (#any-of? @_group "resource" "namespace" "scope") (#set! spelled "{word}_{}"))

((call !receiver method: (_) @_namespace arguments: (_ . [(simple_symbol) (string)] @path @prefix) block: (_) @mount) (#eq? @_namespace "namespace"))
((call !receiver method: (_) @_scope arguments: (_ . [(simple_symbol) (string)]? @path) block: (_) @mount) (#eq? @_scope "scope"))
((call !receiver method: (_) @_controller arguments: (_ . (_) @owner) block: (_) @mount) (#eq? @_controller "controller"))
((call !receiver method: (_) @_shallow block: (_) @mount) (#eq? @_shallow "shallow") (#set! shallow true))

((call !receiver method: (_) @_draw arguments: (_ . [(simple_symbol) (string)] @module .)) @mount (#eq? @_draw "draw") (#set! file "./routes/{}"))

; Options hold for a route, and for those in its block.
((call arguments: (_ (pair key: (_) @_key value: (string) @module)) @also) (#match? @_key "^:?to$"))
((call arguments: (_ (pair key: (_) @_key value: (_) @name)) @also) (#match? @_key "^:?action$"))
((call arguments: (_ (pair key: (_) @_key value: (_) @owner)) @also block: (_)? @also) (#match? @_key "^:?controller$"))
((call arguments: (_ (pair key: (_) @_key value: (_) @prefix)) @also block: (_)? @also) (#match? @_key "^:?module$"))
((call arguments: (_ (pair key: (_) @_key value: (nil))) @also block: (_)? @also) (#match? @_key "^:?path$") (#set! prefix "{path}/.."))
((call arguments: (_ (pair key: (_) @_key value: (_) @alias)) @also block: (_)? @also) (#match? @_key "^:?path$"))
((call arguments: (_ (pair key: (_) @_key value: (_) @index)) @also block: (_)? @also) (#match? @_key "^:?param$"))
((call arguments: (_ (pair key: (_) @_key value: (true))) @also block: (_)? @also) (#match? @_key "^:?shallow$") (#set! shallow true))
((argument_list (pair key: (_) @_key value: [(array . (_)+ @item) (symbol_array (_)+ @item) (_) @item])) @also (#match? @_key "^:?only$"))
((argument_list (pair key: (_) @_key value: [(array (_)* @otherwise) (symbol_array (_)* @otherwise) (_) @otherwise])) @also (#match? @_key "^:?except$"))

; Without those, a resource is its own controller, and a path names the action or both.
((call method: (_) @_resources arguments: (_ . (simple_symbol) @owner) @also block: (_)? @also) (#any-of? @_resources "resources" "resource"))
((call method: (_) @_verb arguments: (_ . (string) @module) @_all @also)
  (#any-of? @_verb "get" "post" "put" "patch" "delete" "match") (#match? @module "^./?\\w+(/\\w+)+.$") (#not-match? @_all "\\b(to|action|controller)(:| *=>)"))
((call method: (_) @_verb arguments: (_ . [(string) (simple_symbol)] @name) @_all @also)
  (#any-of? @_verb "get" "post" "put" "patch" "delete" "match") (#not-match? @_all "\\bto(:| *=>)"))
((call method: (_) @_named arguments: (_ . [(string) @key (simple_symbol) @key (pair key: (string) @key)]) @also block: (_)? @also)
  (#not-any-of? @_named "scope" "root" "controller" "concern" "concerns") (#match? @key "^[:\"'][\\w/-]+[\"']?$"))

; A member's routes and the collection's take back the parameter of the resource's block.
((call method: (_) @_resources arguments: (_ (pair key: (_) @_key value: (_) @index))
   block: (_ body: (_ [(call method: (_) @_member) (call arguments: (_ (pair value: (simple_symbol) @_member)))] @mount)))
  (#eq? @_resources "resources") (#match? @_key "^:?param$") (#match? @_member "^:?member$") (#set! prefix "../:{id}") (#set! spelled "{}_^{one}"))
((call method: (_) @_resources
   block: (_ body: (_ [(call method: (_) @_member) (call arguments: (_ (pair value: (simple_symbol) @_member)))] @mount)))
  (#eq? @_resources "resources") (#match? @_member "^:?member$") (#set! prefix "../:id") (#set! spelled "{}_^{one}"))
((call method: (_) @_resources
   block: (_ body: (_ [(call method: (_) @_collection) (call arguments: (_ (pair value: (simple_symbol) @_collection)))] @mount)))
  (#eq? @_resources "resources") (#match? @_collection "^:?collection$") (#set! prefix "..") (#set! spelled "{}_^{word}"))
((call method: (_) @_resources
   block: (_ body: (_ [(call method: (_) @_new) (call arguments: (_ (pair value: (simple_symbol) @_new)))] @mount)))
  (#eq? @_resources "resources") (#match? @_new "^:?new$") (#set! prefix "../new") (#set! spelled "{}_new_^{one}"))
((call method: (_) @_resource block: (_ body: (_ (call method: (_) @_member) @mount)))
  (#eq? @_resource "resource") (#any-of? @_member "member" "collection" "get" "post" "put" "patch" "delete" "match") (#set! spelled "{}_^{word}"))
; There, one of the usual actions adds nothing to the path.
((call method: (_) @_scope block: (_ body: (_ (call arguments: (_ . (simple_symbol) @_action) @also))))
  (#any-of? @_scope "member" "collection" "new") (#match? @_action "^:(index|create|new|show|update|destroy)$") (#set! prefix "{path}/.."))

; A concern's routes appear wherever it is named.
((call !receiver method: (_) @_concern arguments: (_ . (simple_symbol) @handler) block: (_) @mount) (#eq? @_concern "concern"))
((call !receiver method: (_) @_concerns arguments: (_ [(array (_)* @value) (simple_symbol) @value]+) @mount) (#eq? @_concerns "concerns"))
((call method: (_) @_resources
   arguments: (_ . (simple_symbol) @path @owner @key (pair key: (_) @_key value: [(array (_)* @value) (symbol_array (_)* @value) (_) @value]) @mount))
  (#eq? @_resources "resources") (#match? @_key "^:?concerns$") (#set! prefix "{path}/:{one}_id") (#set! spelled "{one}_{}"))
