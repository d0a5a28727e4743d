#include "interp/nodes/node.h"
#include "interp/python/python.h"

Value store_formula_of(const Node *node, Frame *frame, Value formula) {
    report_stored(node);
    Tensor *stored = formula_store_any_order(context_of(frame), formula.formula);
    return shared_if_python(node, frame, blame_if_failed(node, frame, value_of_tensor(stored)));
}

Value truth_of(const Node *node, Frame *frame, Value value) {
    SCOPED_VALUE settled = settle(node, frame, value);
    bool truth;
    if (settled.kind == VALUE_OBJECT) {
        Value length = python_special(frame->interp, settled, "__len__", 0, NULL);
        if (length.kind != VALUE_UNBOUND) cell_set(&settled, length);
    }
    if (failed(settled) || !value_truth(context_of(frame), settled, &truth))
        return blame_node(node, frame);
    return value_bool(truth);
}
