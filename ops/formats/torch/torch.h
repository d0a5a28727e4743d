/* What torch.save writes: a pickle whose tensors are views of storages that lie outside it. In the
 * zip form each storage is an entry, and in the older form they follow the pickle. */
#ifndef TSR_OPS_FORMATS_TORCH_TORCH_H
#define TSR_OPS_FORMATS_TORCH_TORCH_H

#include "ops/formats/torch/pickle.h"
#include "ops/formats/zip/zip_reader.h"

typedef struct {
    Input *input;
    ZipReader *zip;        /* Or NULL, in the older form. */
    Bytes folder;          /* Of the entries, with its slash. */
    Item *offsets, *sizes; /* The older form: records of each storage's place in bytes, by key. */
    bool is_swapped;
} TorchFile;

/* The index of the entry with this name inside the folder, or -1, in *index. */
bool torch_find_entry(Context *ctx, const TorchFile *file, const char *subfolder, Bytes name,
                      int64_t *index);

/* The key of a PICKLED_STORED, and the size of an element. False if it is no storage that is known.
 */
bool torch_storage_key(const Pickled *stored, Bytes *key, int64_t *item_size);

/* Whether the object is a storage, or a call that makes a tensor of one. */
bool is_torch_tensor(const Pickled *object);

/* A member, for such an object. */
Item *torch_tensor(Context *ctx, const TorchFile *file, Bytes name, const Pickled *object);

/* Whether the object is a NumPy array or scalar of plain elements. */
bool is_numpy_value(const Pickled *object);
Item *numpy_value(Context *ctx, const TorchFile *file, Bytes name, const Pickled *object);

/* Whether the object stands for a string of bytes, which `pickled_bytes` then gives. */
bool is_pickled_bytes(const Pickled *object);
Input *pickled_bytes(Context *ctx, const TorchFile *file, const Pickled *object);

/* The sizes in a tuple. False if it holds anything else, or too many. */
bool pickled_shape(const Pickled *tuple, Shape *shape);

/* The tree for the pickle's result. */
Item *torch_objects(Context *ctx, const TorchFile *file, const Pickles *pickles, Pickled *root);

#endif
