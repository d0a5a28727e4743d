#include "interp/hosts/command/options.h"

#include "interp/hosts/command/file_commands.h"
#include "interp/hosts/command/operands.h"
#include "ops/base/process.h"
#include "ops/base/read_real.h"
#include "ops/base/simd.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024 };

const char USAGE[] =
    "usage: tsr                      the REPL, or a script from standard input\n"
    "       tsr SCRIPT [ARG...]      run a script, which finds its arguments in args\n"
    "       tsr -e CODE [FILE...]    load the files, run the code and print its value\n"
    "       tsr FILE...              list the names, dtypes and shapes in data files\n"
    "       tsr --diff A B           compare two data files\n"
    "       tsr --test FILE...       run the functions named test_..., and count\n"
    "       tsr --learn [LESSON]     take the lessons\n"
    "       tsr --mark LESSON [DIR]  mark a folder of answers, or print a blank sheet\n"
    "       tsr --install-kernel     register tsr with Jupyter\n"
    "\n"
    "With -e or -i, files load as x, y and z. NAME=FILE picks another name, and\n"
    "NAME=NUMBER sets a number. The file - is standard input. With -e and no file,\n"
    "piped input is x.\n"
    "\n"
    "  -i                 start the REPL afterwards\n"
    "  --profile          list the lines that took the time and the memory\n"
    "  --to FORMAT        write the result as csv, tsv, json, jsonl, parquet or npy\n"
    "  --raw              write the result as one item on a line\n"
    "  --sep S            give load's sep=, and so for each of its options, such as\n"
    "                     --columns a,b or --header (--no-header for False)\n"
    "  --to-sep S         the same for those of save (--to-na '', --to-no-guard)\n"
    "  --stats            add statistics to a listing\n"
    "  --rtol R           the relative tolerance of --diff (1e-5)\n"
    "  --atol A           the absolute tolerance of --diff (1e-8)\n"
    "  --sort             put the largest differences of --diff first\n"
    "  --threads N        use N threads (TSR_THREADS, or else one per core)\n"
    "  --no-compile       never compile hot loops (TSR_COMPILE=never)\n"
    "  -h, --help         show this\n"
    "  --version          show the version\n"
    "\n"
    "Examples:\n"
    "  tsr -e 'x[x > 0].mean()' data.npy\n"
    "  tsr -e 'abs(a - b).max()' a=ref.npy b=out.npy\n"
    "  seq 100 | tsr -e 'x.mean()'\n"
    "  tsr -e 'x[x.year > 2007]' table.csv --to csv\n"
    "\n"
    "The exit status is 0, 1 after an error, and 2 for a wrong command line.\n"
    "With --diff it is 0 if the files agree, 1 if they do not, and 2 on trouble.\n";

/* getopt gives OPERAND for a word that is not an option. */
enum { OPERAND = 1, TO = 256, STATS, DIFF, RTOL, ATOL, SORT, LEARN, THREADS, VERSION };

static const struct option long_options[] = {
    {"to", required_argument, NULL, TO},
    {"stats", no_argument, NULL, STATS},
    {"diff", no_argument, NULL, DIFF},
    {"rtol", required_argument, NULL, RTOL},
    {"atol", required_argument, NULL, ATOL},
    {"sort", no_argument, NULL, SORT},
    {"learn", no_argument, NULL, LEARN},
    {"threads", required_argument, NULL, THREADS},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},
    {0},
};

static bool set_action(Context *ctx, Options *options, Action action) {
    if (options->action != ACTION_NONE)
        return fail(ctx,
                    "give only one of -e, --diff, --test, --mark and --learn, and give it once");
    options->action = action;
    return true;
}

static bool read_tolerance(Context *ctx, const char *name, const char *text, double *result) {
    const char *end = read_real(text, strchr(text, '\0'), result);
    return (end > text && !*end && *result >= 0) ||
           fail(ctx, "%s takes a number that is not negative, not \"%s\"", name, text);
}

/* The words after a script's name are the script's, whatever they look like. */
static void add_operand(Options *options, char *word) {
    if (options->action == ACTION_NONE && options->count == 0 && !options->statistics &&
        !options->files.first_loading && strcmp(word, "-") != 0 && !is_binding(word) &&
        !is_data_file(word))
        options->action = ACTION_SCRIPT;
    options->operands[options->count++] = word;
}

/* getopt does not know these, so that they make none of its abbreviations ambiguous. */
static bool take_whole_word(Context *ctx, Options *options, const char *word, const char *next) {
    if (strcmp(word, "--raw") == 0) return options->raw = true;
    if (strcmp(word, "--profile") == 0) return options->profiles = true;
    if (strcmp(word, "--test") == 0) return set_action(ctx, options, ACTION_TEST);
    if (strcmp(word, "--mark") == 0) return set_action(ctx, options, ACTION_MARK);
    if (strcmp(word, "--no-compile") == 0) return !(process_liberties.compiles = false);
    if (strcmp(word, "--kernel") == 0) return set_action(ctx, options, ACTION_KERNEL);
    if (strcmp(word, "--install-kernel") == 0)
        return set_action(ctx, options, ACTION_INSTALL_KERNEL);
    FlagOutcome outcome = take_file_flag(ctx, &options->files, word, next);
    optind += outcome == FLAG_WITH_NEXT;
    if (outcome != FLAG_UNKNOWN) return outcome != FLAG_FAILED;
    fail(ctx, "unknown option %s", word);
    return strcmp(word, "-c") == 0 && hint(ctx, "-e runs code");
}

static bool take_option(Context *ctx, Options *options, int option, const char *word,
                        const char *next) {
    options->has_tolerance |= option == RTOL || option == ATOL;
    switch (option) {
    case OPERAND: add_operand(options, optarg); return true;
    case 'i': options->interactive = true; return true;
    case 'h': options->action = ACTION_HELP; return true;
    case VERSION: options->action = ACTION_VERSION; return true;
    case STATS: options->statistics = true; return true;
    case THREADS: options->threads = optarg; return true;
    case TO: options->format = optarg; return check_output_format(ctx, optarg);
    case 'e': options->code = optarg; return set_action(ctx, options, ACTION_CODE);
    case DIFF: return set_action(ctx, options, ACTION_DIFF);
    case LEARN: return set_action(ctx, options, ACTION_LEARN);
    case SORT: options->sorts = true; return true;
    case RTOL: return read_tolerance(ctx, "--rtol", optarg, &options->rtol);
    case ATOL: return read_tolerance(ctx, "--atol", optarg, &options->atol);
    case ':': return fail(ctx, "%s needs a value after it", word);
    default: return take_whole_word(ctx, options, word, next);
    }
}

static bool check_operands(Context *ctx, Options *options) {
    bool has_binding = false;
    for (int i = 0; i < options->count; i++) has_binding |= is_binding(options->operands[i]);
    if (options->action == ACTION_NONE && options->count > 0 && !has_binding)
        options->action = ACTION_LIST;
    if (options->action == ACTION_NONE && has_binding && !options->interactive)
        return fail(ctx, "NAME=FILE goes with -e CODE or with -i");
    if (options->action == ACTION_DIFF && options->count != 2)
        return fail(ctx, "--diff takes two files, not %d", options->count);
    if (options->action == ACTION_TEST && options->count == 0)
        return fail(ctx, "--test takes the files that hold the tests");
    if (options->action == ACTION_LEARN && options->count > 1)
        return fail(ctx, "--learn takes one lesson, not %d", options->count);
    if (options->action == ACTION_MARK && (options->count < 1 || options->count > 2))
        return fail(ctx, "--mark takes a lesson, and then a folder of answers");
    /* Some clients add words of their own after the file. */
    if (options->action == ACTION_KERNEL && options->count == 0)
        return fail(ctx, "--kernel takes Jupyter's connection file");
    if (options->action == ACTION_INSTALL_KERNEL && options->count > 0)
        return fail(ctx, "--install-kernel takes nothing after it");
    return true;
}

static bool check_combination(Context *ctx, const Options *options) {
    Action action = options->action;
    if (options->statistics && action != ACTION_LIST)
        return fail(ctx, "--stats goes with a data file alone: tsr --stats FILE");
    if (options->profiles && action != ACTION_SCRIPT && action != ACTION_CODE &&
        action != ACTION_TEST)
        return fail(ctx, "--profile goes before a script, or with -e or --test");
    if (options->sorts && action != ACTION_DIFF) return fail(ctx, "--sort goes with --diff");
    if (options->has_tolerance && action != ACTION_DIFF)
        return fail(ctx, "--rtol and --atol go with --diff");
    if (options->format && action != ACTION_CODE && action != ACTION_LIST &&
        action != ACTION_DIFF && action != ACTION_MARK)
        return fail(ctx, "--to goes with -e, with --diff, with --mark or with a data file");
    if (options->raw && (action != ACTION_CODE || options->format))
        return fail(ctx, "--raw goes with -e, in place of --to");
    if (options->files.first_saving && !options->format)
        return fail(ctx, "%s goes with --to", options->files.first_saving);
    if (options->files.first_loading && options->count == 0 && action != ACTION_CODE)
        return fail(ctx, "%s goes with a data file", options->files.first_loading);
    return true;
}

bool options_parse(Context *ctx, int argc, char **argv, Options *options) {
    /* Operands move to the front of argv, over words that getopt has finished with. */
    *options = (Options){.rtol = 1e-5, .atol = 1e-8, .operands = argv + 1};
    while (options->action != ACTION_SCRIPT) {
        const char *word = argv[optind];
        int option = getopt_long(argc, argv, "-:e:ih", long_options, NULL);
        if (option == -1) break;
        if (!take_option(ctx, options, option, word, argv[optind])) return false;
        if (options->action == ACTION_HELP || options->action == ACTION_VERSION) return true;
    }
    while (optind < argc) add_operand(options, argv[optind++]);
    options->files.loading.options.is_for_several = options->count > 1;
    return check_operands(ctx, options) && check_combination(ctx, options);
}

void options_free(Options *options) {
    request_free(&options->files.loading);
    request_free(&options->files.saving);
}

static bool set_threads(Context *ctx, const char *source, const char *text) {
    char *end;
    long threads = strtol(text, &end, 10);
    if (*end || threads < 1 || threads > MOST_THREADS)
        return fail(ctx, "%s takes a number from 1 to %d, not \"%s\"", source, MOST_THREADS, text);
    ctx->threads = (int)threads;
    return true;
}

bool options_configure(Context *ctx, const Options *options) {
    const char *level = getenv("TSR_SIMD"), *threads = getenv("TSR_THREADS");
    if (level && *level && !simd_select(ctx, level))
        return fail(ctx, "TSR_SIMD: %s", ctx->error.message);
    if (options->threads) return set_threads(ctx, "--threads", options->threads);
    return !threads || !*threads || set_threads(ctx, "TSR_THREADS", threads);
}
