; in: **/config/routes.y*ml **/config/routes/*.y*ml
; when: (?m)^\s+prefix:

; An import gives the controllers of a folder a prefix.
([(block_mapping (block_mapping_pair key: (_) @_resource value: (flow_node) @module) (block_mapping_pair key: (_) @_prefix value: (flow_node) @path))
  (block_mapping (block_mapping_pair key: (_) @_resource value: (block_node (_ (block_mapping_pair key: (_) @_path value: (flow_node) @module))))
    (block_mapping_pair key: (_) @_prefix value: (flow_node) @path))
  (block_mapping (block_mapping_pair key: (_) @_prefix value: (flow_node) @path) (block_mapping_pair key: (_) @_resource value: (flow_node) @module))] @mount
  (#eq? @_resource "resource") (#eq? @_prefix "prefix") (#eq? @_path "path") (#not-match? @module "^.?@") (#set! property "symfony-prefix"))
