; when: \benv(ironment)?:|\$\{

; Compose, Kubernetes, GitHub Actions and serverless functions.
((block_mapping_pair key: (_) @_table value: (_ (block_mapping (block_mapping_pair key: (_ (_) @key)) @provides)))
  (#any-of? @_table "env" "environment") (#match? @key "^[A-Z][A-Za-z0-9_]+$") (#set! channel "setting"))
((block_mapping_pair key: (_) @_table value: (_ (block_sequence (_
   [(flow_node (_) @key @provides) (block_node (block_mapping (block_mapping_pair key: (_) @_name value: (flow_node (_) @key @provides))))]))))
  (#any-of? @_table "env" "environment") (#eq? @_name "name") (#set! channel "setting") (#set! key "^[A-Z]\\w+"))
([(plain_scalar) (double_quote_scalar) (single_quote_scalar)] @key @requests
  (#set! channel "setting") (#set! key "\\$\\{(?:env:)?([A-Z][A-Z0-9_]+)\\b") (#set! spelled "$1"))
