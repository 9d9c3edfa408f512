"""Makes papers of records: sorts them into versions and works, names them and merges them."""
