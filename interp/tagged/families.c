#include "interp/values/tagged.h"

extern const Family text_family, time_family;

const Family *const families[] = {&text_family, &time_family, NULL};
