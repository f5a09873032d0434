; when: (?m)^\s+_?controller: *['"]?\w+\\

((block_mapping_pair key: (_) @key value: (block_node (block_mapping (block_mapping_pair key: (_) @_path value: (flow_node (_) @path))) @_all @route))
  (#eq? @_path "path") (#match? @_all "controller:") (#set! via __invoke))
([(block_mapping (block_mapping_pair key: (_) @_key value: (flow_node) @module))
  (block_mapping (block_mapping_pair value: (_ (_ [(block_mapping_pair key: (_) @_key value: (_) @module) (flow_pair key: (_) @_key value: (_) @module)]))))] @also
  (#match? @_key "^_?controller$"))
((block_mapping (block_mapping_pair key: (_) @_key value: (flow_node [(flow_sequence (_)* @method) (plain_scalar) @method (single_quote_scalar) @method (double_quote_scalar) @method]))) @also (#eq? @_key "methods"))
