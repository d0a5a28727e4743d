#include "interp/library/absent.h"

#include "interp/library/words.h"

#include <stddef.h>

const AbsentNames absent_names[] = {
    /* Index tricks */
    {"index_exp", "s_[1:3, ::-1] is an index as a value"},
    {"flatiter nditer nested_iters",
     "ravel(x) gives all elements, and ndenumerate(x) their positions too"},
    {"broadcast", "broadcast_arrays(a, b) stretches tensors to one shape"},
    /* Dtypes */
    {"True_ False_", "write True and False"},
    {"byte short intc long longlong", "signed integers are int8, int16, int32 and int64"},
    {"ubyte ushort uintc uint uintp ulong ulonglong",
     "unsigned integers are uint8, uint16, uint32 and uint64"},
    {"longdouble float128", "floats are float16, bfloat16, float32 and float64"},
    {"csingle cdouble clongdouble complex256", "complex numbers are complex64 and complex128"},
    {"issubdtype generic number integer signedinteger unsignedinteger inexact floating "
     "complexfloating",
     "isdtype(x.dtype, \"integral\") and isdtype(x.dtype, \"real floating\") test the kind of a "
     "dtype"},
    {"common_type min_scalar_type mintypecode", "result_type(a, b) gives a dtype that suits both"},
    {"dtypes ScalarType sctypeDict typecodes typename",
     "dtype(name) gives the dtype of a name, and str(x.dtype) the name"},
    {"busday_count busday_offset busdaycalendar is_busday",
     "weekday(d) < 5 and not isin(d, holidays) marks the working days"},
    {"str_ bytes_ character flexible char",
     "text is the one dtype of strings, and the module strings has its functions"},
    {"object_", "a list holds values of any kind, and seq(rows) holds rows of unequal length"},
    {"rec recarray record void", "a table is a dict of columns: {\"x\": xs, \"y\": ys}"},
    /* Other kinds of array */
    {"ndarray", "array(values) and zeros(shape) make tensors"},
    {"matrix asmatrix bmat",
     "a matrix is a tensor with two axes: a @ b multiplies, and block joins"},
    {"ma", "select with x[mask], or mark gaps with nan and use nanmean and its kin"},
    {"polynomial",
     "a polynomial is the vector of its coefficients: see polyfit, polyval and roots"},
    {"emath", "give the function a complex number: sqrt(x + 0j)"},
    /* Memory */
    {"copyto", "assign: x[...] = values, or x = cond(mask, values, x)"},
    {"shares_memory may_share_memory", "in tsr code a write to one tensor never changes another"},
    {"asfortranarray isfortran require",
     "the layout in memory does not show in tsr code; ravel(x, order=\"F\") reads by columns"},
    {"lib", "sliding_window_view(x, n) and broadcast_to(x, shape) give overlapping views"},
    {"frombuffer little_endian",
     "x.view(uint8) gives the bytes of a tensor, and bytes.view(dtype) reads them"},
    {"getbufsize setbufsize", "tsr chooses its own blocks"},
    {"from_dlpack",
     "tensors pass by DLPack when Python or C calls tsr, as its package and libtsr do"},
    {"ctypeslib f2py get_include",
     "tsr code calls no C or Fortran; exchange data through save and load"},
    /* Making tensors */
    {"fromiter", "array([f(x) for x in xs]) collects values"},
    {"fromstring fromregex", "[float(word) for word in text.split()] reads numbers from text"},
    {"asarray_chkfinite", "assert all(isfinite(x))"},
    {"frompyfunc", "vectorize(f) applies a function to each element"},
    {"ufunc", "any function has .reduce, .accumulate, .reduceat and .outer"},
    {"iterable", "isscalar(x) tells a single value from a collection"},
    {"einsum_path", "einsum chooses its own order of contraction"},
    /* Random numbers */
    {"random.Generator random.BitGenerator random.SeedSequence random.MT19937 random.Philox "
     "random.PCG64 random.PCG64DXSM random.SFC64 random.get_state random.set_state",
     "random.default_rng(n) makes a stream of its own, and random.seed(n) restarts the common one"},
    {"random.random_integers random.ranf random.sample random.bytes",
     "random.randint gives integers, and random.random floats from 0 to 1"},
    {"random.hypergeometric random.logseries random.noncentral_chisquare random.noncentral_f "
     "random.vonmises",
     "tsr lacks this distribution; random.choice(n, size, p=chances) draws from any table"},
    /* Files and text */
    {"genfromtxt memmap", "load(path) reads a table with gaps, and maps a large .npy file"},
    {"savetxt", "save(\"table.csv\", x) writes text"},
    {"array2string array_repr array_str", "repr(x) gives a tensor as text"},
    {"set_printoptions get_printoptions printoptions format_float_positional "
     "format_float_scientific",
     "print(round(x, 3)) or f\"{v:.3f}\" chooses the digits"},
    {"binary_repr base_repr", "f\"{n:08b}\" writes binary, and f\"{n:x}\" hexadecimal"},
    /* Errors and NumPy's own workings */
    {"errstate seterr geterr seterrcall geterrcall",
     "floats give inf and nan without a warning; trap_nan(expression) stops at the first NaN"},
    {"exceptions linalg.LinAlgError", "value, message = try(() => expression) catches an error"},
    {"testing", "assert allclose(a, b), \"message\" checks, and compare(a, b) shows what differs"},
    {"typing", "a parameter can state its shape: fn f(x: (\"n\", 3))"},
    {"core test show_config show_runtime",
     "this is about NumPy's own installation; tsr --version describes tsr's"},
    {0},
};

const char *absent_name_hint(const char *name) {
    const AbsentNames *row = absent_names;
    while (row->names && !has_word(row->names, name)) row++;
    return row->hint;
}

const char *foreign_name_hint(const char *name, unsigned uses, bool is_python) {
    static const ForeignNames *const tables[] = {pandas_names, python_names, pytorch_names,
                                                 matlab_names, NULL};
    unsigned other_code = is_python ? TSR_ONLY : PYTHON_ONLY;
    for (const ForeignNames *const *table = tables; *table; table++) {
        for (const ForeignNames *row = *table; row->names; row++) {
            if (row->uses & uses && !(row->uses & other_code) && has_word(row->names, name))
                return row->hint;
        }
    }
    return NULL;
}
