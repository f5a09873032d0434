; The keys of a YAML file. What is in a list is data, not structure.

(comment) @comment
([(block_mapping_pair key: (flow_node [(plain_scalar) (double_quote_scalar) (single_quote_scalar)] @name) value: (block_node)? @body)
  (flow_pair key: (flow_node [(plain_scalar) (double_quote_scalar) (single_quote_scalar)] @name))] @definition.key
  (#not-eq? @name "<<"))
[(block_sequence) (flow_sequence)] @ignore
