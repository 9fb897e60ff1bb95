"""Reading keys and values strictly, with every problem located."""
