#include "interp/values/tagged.h"

extern const Family text_family;

const Family *const families[] = {&text_family, NULL};
