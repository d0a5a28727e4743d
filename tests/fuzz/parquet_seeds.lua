-- Parquet files with no compression, so that a changed byte reaches the decoders.
local parquet = require "parquet_files"

local column, deltas = parquet.column, parquet.deltas
local LIST, MIDDLE = { [3] = 1, [4] = "v", [5] = 1, [6] = 3 }, { [3] = 2, [4] = "list", [5] = 1 }
local NESTED = parquet.page { count = 3, repeated = { 0, 2, 0 }, defined = { 5, 4, 1 }, values = "\1" }

return {
    column({ parquet.INT32, [6] = 6 }, { count = 3, defined = { 0, 1, 1 }, values = "12345678", version = 2 }),
    column({ parquet.INT64, [6] = 5, [7] = 2 }, { count = 3, encoding = 5, values = deltas { 7, 5, 100 } }),
    column({ parquet.INT96 }, { count = 1, values = string.pack("<i8i4", 7, 2440589) }),
    column({ parquet.FLOAT }, { count = 2, encoding = 9, values = "12345678" }),
    column({ parquet.BOOL }, { count = 3, encoding = 3, values = string.pack("<s4", "\4\1\3\0") }),
    column({ parquet.FIXED, 16, [6] = 5, [7] = 20 }, { count = 1, values = ("\xfe"):rep(16) }),
    column({ parquet.BYTES }, { count = 2, encoding = 7, values = deltas { 0, 2 } .. deltas { 3, 1 } .. "abcd" }),
    column({ parquet.BYTES, [6] = 0 }, { count = 9, encoding = 8, values = "\1\3\x24\2\1",
        before = parquet.dictionary(2, string.pack("<s4s4", "a", "b")) }),
    parquet.file(2, { LIST, MIDDLE, LIST, MIDDLE, { parquet.BOOL, [3] = 1, [4] = "element" } },
        { { pages = NESTED, entries = 3 } }),
}
