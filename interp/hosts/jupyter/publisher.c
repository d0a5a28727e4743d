#include "interp/hosts/jupyter/publisher.h"

static void send_gathered(Publisher *publisher) {
    if (publisher->gathered.length > 0) {
        SCOPED_TEXT content = {0};
        text_printf(&content, "{\"name\": \"%s\", ",
                    publisher->stream == STREAM_OUT ? "stdout" : "stderr");
        json_add_field(&content, "text", bytes_of_text(&publisher->gathered));
        text_add(&content, "}");
        if (!content.failed)
            message_send(publisher->connection, CHANNEL_OUTPUT, publisher->cause, "stream",
                         content.bytes);
    }
    text_free(&publisher->gathered);
}

void publish(Publisher *publisher, const Message *cause, const char *type, const char *content) {
    pthread_mutex_lock(&publisher->lock);
    send_gathered(publisher);
    message_send(publisher->connection, CHANNEL_OUTPUT, cause, type, content);
    pthread_mutex_unlock(&publisher->lock);
}

void publish_text(Publisher *publisher, const Message *cause, Stream stream, Bytes text) {
    pthread_mutex_lock(&publisher->lock);
    if (stream != publisher->stream) send_gathered(publisher);
    publisher->stream = stream;
    publisher->cause = cause;
    text_append(&publisher->gathered, text);
    pthread_mutex_unlock(&publisher->lock);
}

void publish_gathered(Publisher *publisher) {
    pthread_mutex_lock(&publisher->lock);
    send_gathered(publisher);
    pthread_mutex_unlock(&publisher->lock);
}

void publish_state(Publisher *publisher, const Message *cause, bool is_busy) {
    publish(publisher, cause, "status",
            is_busy ? "{\"execution_state\": \"busy\"}" : "{\"execution_state\": \"idle\"}");
}
