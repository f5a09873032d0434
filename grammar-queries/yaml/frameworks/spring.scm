; in: **/application.{yml,yaml} **/bootstrap.{yml,yaml}

; A key's value may be a prefix for all routes, or fill a placeholder in one.
(block_mapping_pair value: (flow_node [(plain_scalar) (double_quote_scalar) (single_quote_scalar)]) @mount)
