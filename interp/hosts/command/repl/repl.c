#include "interp/hosts/command/repl/repl.h"

#include "interp/hosts/command/repl/line_reader.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/output.h"

int run_repl(Interp *interp, bool with_greeting) {
    SCOPED_TEXT entry = {0};
    replace_spent_input();
    line_reader_open(interp);
    if (with_greeting && interp_console(interp)->terminal && line_reader_is_terminal())
        write_note(interp, STREAM_OUT,
                   "tsr " PACKAGE_VERSION ". Type help for a start, and exit to leave.");
    for (InputStatus status;
         (status = read_entry(interp, entry_prompt(interp), &entry)) != INPUT_ENDED;)
        if (status == INPUT_READ && entry_run(interp, text_string(&entry)) == ENTRY_EXITED)
            return interp_exit_status(interp);
    return 0;
}
