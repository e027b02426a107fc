// Hearts against three bots. Type the numbers of your cards, `u` to undo, or `q` to save and quit.

#include <fuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hearts_pack.h" // written by fuda_add_game

static uint8_t save[1 << 20];

static void draw(const FudaMessagePlace *place) {
    if (!place->card_count || !*place->cards[0].face) return;
    printf("%s:", place->name);
    for (size_t i = 0; i < place->card_count; i++) printf(" %s=%d", place->cards[i].face, place->cards[i].handle);
    puts("");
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
    for (char line[100]; state != FUDA_SESSION_OVER;) {
        if (fuda_session_run(session, 1000, 0, &state, &error)) return puts(error.message);
        for (FudaMessage *told; !fuda_session_poll(session, 0, &told) && told; fuda_message_free(told)) {
            if (*told->text) puts(told->text);
            for (size_t i = 0; told->kind == FUDA_MESSAGE_ASK && i < told->place_count; i++) draw(&told->places[i]);
        }
        if (state != FUDA_SESSION_WAITING) continue;
        if (fflush(stdout) || !fgets(line, sizeof line, stdin) || *line == 'q') break;
        FudaAnswer answer = {.kind = FUDA_ANSWER_CARDS};
        for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n"))
            answer.cards[answer.count++] = atoi(word);
        if (*line == 'u') fuda_session_undo(session, 0, NULL); // the stream tells of any refusal
        else fuda_session_answer(session, 0, &answer, NULL);
    }

    FudaStatus status = fuda_session_save(session, 1, save, sizeof save, &size);
    fuda_session_free(session);
    if (state == FUDA_SESSION_OVER) return remove("hearts.save"), 0;
    return status || !(file = fopen("hearts.save", "wb")) || fwrite(save, 1, size, file) != size || fclose(file);
}
