/* The table of mail commands, and the help mail and the manual that list it. */
#include "daemon/base/catalogue.h"
#include "daemon/base/words.h"
#include "daemon/mail/in/command.h"
#include "daemon/mail/in/help.h"
#include "tests/support/club.h"

static const char *name_of(const char *line)
{
    const MailCommand *command = command_read(line).command;
    return command ? command->name : "";
}

static void a_command_is_a_line_with_nothing_but_courtesies_around_it(void **fixture)
{
    static const struct {
        const char *line;
        const char *name;
    } LINES[] = {{"HELP!", "help"},
                 {"Ik geef op.", "resign"},
                 {"Nee, dank je", "no"},
                 {"Oké", "ok"},
                 {"away for 14 days", "away"},
                 {"I will never resign", ""},
                 {"don't stop", ""},
                 {"yes 2", ""},
                 {"Thank you", ""},
                 {"", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++)
        assert_string_equal(name_of(LINES[i].line), LINES[i].name);
}

static void a_command_has_its_argument(void **fixture)
{
    assert_int_equal(command_read("Ik ben 14 dagen weg").number, 14);
    assert_int_equal(command_read("away").number, 0);
    assert_string_equal(command_read("Say: stop, please").text, "stop, please");
    assert_string_equal(name_of("say"), "");
    assert_string_equal(name_of("play"), "");
}

static void only_a_harmless_command_may_be_a_question(void **fixture)
{
    assert_string_equal(name_of("help?"), "help");
    assert_string_equal(name_of("stop?"), "");
}

static void each_row_has_a_function_or_an_intent(void **fixture)
{
    for (const MailSubject *const *subject = MAIL_SUBJECTS; *subject; subject++)
        assert_false((*subject)->commands[0].flags & COMMAND_OPPOSITE);
    EACH_COMMAND(command)
        assert_int_equal(!!command->run + !!command->intent + !!command->act, 1);
}

static void assert_explains(const json_t *line)
{
    const json_t *does = json_object_get(line, "does");
    for (Language language = 0; language < LANGUAGES; language++) {
        g_autofree char *example = words_say(&(Locale){language}, json_object_get(line, "example"));
        g_autofree char *sentence = words_say(&(Locale){language}, does);
        assert_string_equal(name_of(example), field_text(line, "name"));
        assert_string_not_equal(sentence, field_text(does, "say"));
    }
}

static void help_explains_each_command_with_an_example_that_works(void **fixture)
{
    json_auto_t *help = help_contents(NULL);
    json_auto_t *explained = json_object();
    EACH_ITEM(line, json_object_get(help, "commonest"))
        assert_explains(line);
    EACH_ITEM(subject, json_object_get(help, "subjects")) {
        EACH_ITEM(line, json_object_get(subject, "commands")) {
            assert_explains(line);
            json_object_set(explained, field_text(line, "name"), line);
        }
    }
    EACH_COMMAND(command)
        if (!(command->flags & COMMAND_UNLISTED) && !json_object_get(explained, command->name))
            fail_msg("No subject of the help mail has %s", command->name);
}

static void help_says_how_to_ask_for_each_subject(void **fixture)
{
    json_auto_t *help = help_contents(NULL);
    EACH_ITEM(subject, json_object_get(help, "subjects")) {
        for (Language language = 0; language < LANGUAGES; language++) {
            g_autofree char *ask = words_say(&(Locale){language}, json_object_get(subject, "ask"));
            assert_string_equal(name_of(ask), "help");
            assert_string_equal(help_subject_typed(command_read(ask).text),
                                field_text(subject, "name"));
        }
    }
    assert_string_equal(name_of("Can you help me with my settings?"), "help");
    assert_string_equal(name_of("Thanks for all your help"), "");
}

static void each_question_of_a_mail_can_be_answered_and_asked_again(void **fixture)
{
    for (const MailSubject *const *subject = MAIL_SUBJECTS; *subject; subject++) {
        for (const MailQuestion *asked = (*subject)->questions; asked && asked->kind; asked++) {
            g_autofree char *code = g_strconcat("asked.", asked->kind, NULL);
            assert_string_not_equal(catalogue_word(LANGUAGE_EN, code), code);
            assert_true(command_named(asked->yes)->act);
            assert_true(!asked->no || command_named(asked->no)->act);
        }
    }
}

/* The Dutch catalogue of these mails has each of their sentences in both languages. */
static void what_a_lookup_suggests_to_reply_is_a_command(void **fixture)
{
    const char *source = g_getenv("TURNPOST_SOURCE");
    g_autofree char *path =
        g_build_filename(source ? source : ".", "templates/words/nl/lookup-mail.po", NULL);
    g_autofree char *catalogue = NULL;
    assert_true(g_file_get_contents(path, &catalogue, NULL, NULL));
    g_autoptr(GString) text = g_string_new(catalogue);
    g_string_replace(text, "{id}", "3", 0);
    g_string_replace(text, "{game.id}", "3", 0);
    g_string_replace(text, "{title}", GAME_KINDS[0]->name, 0);
    g_string_replace(text, "{name}", "Winter", 0);
    g_string_replace(text, "{members.0.name}", "Bram", 0);
    g_auto(GStrv) pieces = g_regex_split_simple("</?code>", text->str, 0, 0);
    assert_true(g_strv_length(pieces) > 1);
    for (guint i = 1; i < g_strv_length(pieces); i += 2)
        if (!*name_of(pieces[i]))
            fail_msg("A mail suggests `%s`, which is no command", pieces[i]);
}

/* Adds the command of each `example` in a cell of the manual's table. */
static void add_examples(GHashTable *found, const char *cell)
{
    g_auto(GStrv) pieces = g_strsplit(cell, "`", -1);
    for (guint i = 1; i < g_strv_length(pieces); i += 2) {
        if (!*name_of(pieces[i]))
            fail_msg("The manual lists `%s`, which is no command", pieces[i]);
        g_hash_table_add(found, (char *)name_of(pieces[i]));
    }
}

static void the_manual_lists_the_same_commands_in_both_languages(void **fixture)
{
    const char *source = g_getenv("TURNPOST_SOURCE");
    g_autofree char *path =
        g_build_filename(source ? source : ".", "docs/members/replying.md", NULL);
    g_autofree char *manual = NULL;
    assert_true(g_file_get_contents(path, &manual, NULL, NULL));
    const char *table = strstr(manual, "| English | Dutch | does |");
    assert_non_null(table);
    g_auto(GStrv) rows = g_strsplit(table, "\n", -1);
    for (int column = 1; column <= 2; column++) {
        g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
        for (char **row = rows; *row && **row == '|'; row++) {
            g_auto(GStrv) cells = g_strsplit(*row, "|", -1);
            add_examples(found, cells[column]);
        }
        EACH_COMMAND(command)
            if (!(command->flags & COMMAND_UNLISTED) &&
                !g_hash_table_contains(found, command->name))
                fail_msg("Column %d of the manual's table lacks %s", column, command->name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_is_a_line_with_nothing_but_courtesies_around_it),
        cmocka_unit_test(a_command_has_its_argument),
        cmocka_unit_test(only_a_harmless_command_may_be_a_question),
        cmocka_unit_test(each_row_has_a_function_or_an_intent),
        cmocka_unit_test(help_explains_each_command_with_an_example_that_works),
        cmocka_unit_test(each_question_of_a_mail_can_be_answered_and_asked_again),
        cmocka_unit_test(help_says_how_to_ask_for_each_subject),
        cmocka_unit_test(what_a_lookup_suggests_to_reply_is_a_command),
        cmocka_unit_test(the_manual_lists_the_same_commands_in_both_languages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
