// Hearts against three bots. Type cards such as `Qs Th 2c`, `u` to undo, or `q` to save and quit.

#include <fuda.h>
#include <stdio.h>
#include <string.h>

#include "hearts_pack.h" // written by fuda_add_game

static uint8_t save[1 << 20];

static void list(const FudaMessageCard *cards, size_t count, const char *end) {
    for (size_t i = 0; i < count; i++) printf("%s ", cards[i].face);
    puts(end);
}

int main(void) {
    FudaSession *session;
    FudaError error;
    FILE *file = fopen("hearts.save", "rb");
    size_t size = file ? fread(save, 1, sizeof save, file) : 0;
    if (file) fclose(file);
    if (size ? fuda_session_from_save(save, size, NULL, NULL, &session, &error)
             : fuda_session_from_pack(hearts_pack, sizeof hearts_pack, NULL, &session, &error))
        return puts(error.message);

    FudaSessionState state = FUDA_SESSION_BUSY;
    FudaMessage *message, *ask = NULL;
    for (char line[100]; state != FUDA_SESSION_OVER;) {
        if (fuda_session_run(session, 1000, 0, &state, &error)) return puts(error.message);
        while (fuda_session_poll(session, 0, &message) == FUDA_OK && message) {
            if (*message->text) puts(message->text);
            if (message->kind == FUDA_MESSAGE_ASK) fuda_message_free(ask), ask = message;
            else fuda_message_free(message);
        }
        if (state != FUDA_SESSION_WAITING) continue;
        for (const FudaMessagePlace *place = ask->places; place < ask->places + ask->place_count; place++)
            if (place->seat == 0 && !strcmp(place->zone, "hand")) list(place->cards, place->card_count, "in hand");
        list(ask->cards, ask->card_count, "?");
        if (fflush(stdout) || !fgets(line, sizeof line, stdin) || *line == 'q') break;
        FudaAnswer answer = {.kind = FUDA_ANSWER_CARDS};
        for (size_t i = 0; i < ask->card_count; i++)
            if (strstr(line, ask->cards[i].face)) answer.cards[answer.count++] = ask->cards[i].handle;
        if (*line == 'u') fuda_session_undo(session, 0, NULL); // a message tells of any refusal
        else fuda_session_answer(session, 0, &answer, NULL);
    }

    FudaStatus status = fuda_session_save(session, 1, save, sizeof save, &size);
    fuda_message_free(ask);
    fuda_session_free(session);
    if (state == FUDA_SESSION_OVER) return remove("hearts.save"), 0;
    return status || !(file = fopen("hearts.save", "wb")) || fwrite(save, 1, size, file) != size || fclose(file);
}
