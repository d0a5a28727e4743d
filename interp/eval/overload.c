/* A second try at a built-in that has refused its arguments; see interp/tagged/overload.h. */
#include "interp/tagged/overload.h"

#include "interp/eval/invoke.h"
#include "interp/values/traced.h"

Value retry_run(const Retry *retry) {
    const Native *native = retry->native;
    Value args[MAX_BUILTIN_PARAMETERS];
    for (int i = 0; i < native->signature.count; i++) args[i] = value_retain(retry->args[i]);
    Call call = {retry->interp, retry->ctx, args, native->record.variant, retry->is_method};
    Value result = bind_complete(retry->ctx, (Value){VALUE_BUILTIN, .builtin = native}, args)
                       ? native->record.run(&call)
                       : FAILED;
    release_slots(args, native->signature.count);
    return result;
}

bool take_defaults(const Native *native, Value *args) {
    for (int i = 0; i < native->signature.count; i++) {
        if (args[i].kind == VALUE_UNBOUND) args[i] = value_retain(native->defaults[i]);
        if (args[i].kind == VALUE_UNBOUND) return false;
    }
    return true;
}

Value invoke_overload(Interp *interp, const Native *native, const Arguments *arguments) {
    Context *ctx = &interp->context;
    Value traced = traced_retry(interp, native, arguments);
    if (traced.kind != VALUE_UNBOUND) return traced;
    if (ctx->error.kind != ERROR_INVALID ||
        !may_overload(native, arguments->count, arguments->values))
        return FAILED;
    Value args[MAX_BUILTIN_PARAMETERS], result = FAILED;
    if (bind_given(ctx, (Value){VALUE_BUILTIN, .builtin = native}, arguments, args) &&
        take_defaults(native, args)) {
        result = overload_run(&(Retry){interp, ctx, native, args, arguments->is_method});
    }
    release_slots(args, native->signature.count);
    return result;
}
