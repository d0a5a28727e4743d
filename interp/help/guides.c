#include "interp/help/guides.h"

#include <stddef.h>

/* Most rows name no functions. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

const Guide overview_guide = {
    "overview",
    "tsr takes NumPy's expressions without the np., and x.f(a) is f(x, a).",
    (const GuideRow[]){
        {"x = load(\"a.npy\")", "Also .npz, .safetensors, .csv and .json."},
        {"x[x > 0].mean()", "Masks, slices and broadcasting are NumPy's."},
        {"?sum, help(sum)", "What a function does, with an example."},
        {"help(\"word\")", "Searches the help."},
        {"help(\"topics\")", "All functions, by topic."},
        {"help(\"syntax\")", "Blocks, loops and functions."},
        {"help(\"numpy\")", "Where tsr differs from NumPy."},
        {"help(\"absent\")", "What to type for NumPy's names that tsr lacks."},
        {"vars()", "Your variables, with dtype, shape and size."},
        {"time(x @ x)", "How long an expression takes."},
        {"explain(x[x > 0])", "An expression step by step, with its shapes."},
        {"breakpoint(), debug()", "Looks into a call: as it runs, or after an error."},
        {"plot(x), hist(x)", "Draws in the terminal, as imshow and scatter_plot do."},
        {"_", "The last value shown."},
        {"Tab", "Completes names, keys, keyword arguments and paths."},
        {"Up, Ctrl-R", "Recalls and searches the history."},
        {"Ctrl-C", "Drops the line, or stops a computation."},
        {"Ctrl-D, exit", "Leaves."},
        {0},
    },
};

static const Guide syntax_guide = {
    "syntax def lambda fn if elif else for while in break continue return",
    "The syntax is Python's, and a block can be in braces. A newline or ; ends a statement.",
    (const GuideRow[]){
        {"if c { } elif d { } else { }", "At the prompt, else goes on the line of the }."},
        {"for i, v in enumerate(xs) { }", "With break and continue, as in while c { }."},
        {"fn f(a, b=1) { return a + b }", "A function. A string at its start is its help."},
        {"fn f(a) = a + 1", "The same, for one expression."},
        {"x => x * 2", "A function with no name. (a, b) => a * b takes two."},
        {"[1, 2], [[1, 2], [3, 4]]", "Brackets of numbers make a tensor."},
        {"(a, b), [a, b]", "A list, which is also a tuple."},
        {"{\"w\": w}, d.w, d[\"w\"]", "A dict, and two ways to its values."},
        {"seq([[1, 2, 3], [4]])", "A batch of sequences of unequal length."},
        {"a[0 < a < 5], a[a < 1 or a > 4]", "Chains, and, or and not work on each element."},
        {"[f(v) for v in xs if v > 0]", "Comprehensions, also for dicts."},
        {"f\"{loss:.3f}\"", "Python's f-strings and format specs."},
        {"v, problem = try(() => f(x))", "Catches an error. error(\"text\") raises one."},
        {"util = import(\"util.tsr\")", "A file's names, as a dict."},
        {0},
    },
};

const Guide differences_guide = {
    "numpy NumPy differences",
    "These give another answer than in NumPy, on purpose. Whatever else differs is an error that "
    "says what to type.",
    (const GuideRow[]){
        {"[1, 2] + [3, 4]", "Brackets of numbers make a tensor, so + and * do arithmetic."},
        {"v = a[1:3]; v[:] = 0", "Only v changes. A write never shows through another name.",
         "copy view reshape ravel transpose"},
        {"a[idx] += 1", "Adds once for each time that an index occurs, as add.at does."},
        {"a[mask][0] = 9", "The write goes back through every index, and reaches a."},
        {"where(c)",
         "Gives the indices, with no tuple around them, and a 2 in c repeats an index. flatnonzero "
         "and nonzero are NumPy's."},
        {"gather(x, c)", "Takes flags, as in CNTK. For PyTorch's gather, use take_along_axis.",
         "gather"},
        {"f / sqrt(2)", "A float32 f stays float32, since a function of plain numbers is plain.",
         "sqrt"},
        {0},
    },
};

const Guide *const guides[] = {&overview_guide, &syntax_guide, &differences_guide, NULL};
