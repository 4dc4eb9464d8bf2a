#include "daemon/view/template.h"

#include "daemon/base/embedded.h"
#include "daemon/view/template_tree.h"
#include "tests/support/test.h"

static const Locale ENGLISH = {LANGUAGE_EN};
#define DUTCH ((Locale){test_dutch()})

static struct {
    const char *path, *source;
    Node *root;
} partials[] = {
    {"item", "<{{name}}>"},
    {"line", "{{name}}\n"},
    {"tree", "{{name}}({{#children}}{{> tree}}{{/children}})"},
    {"endless", "{{> endless}}{{> endless}}"},
    {"page", "{{$title}}Club{{/title}}|{{$body}}empty{{/body}}|{{$title}}Club{{/title}}"},
    {"form",
     "{{< page}}{{$title}}Form{{/title}}{{$body}}[{{$fields}}{{/fields}}]{{/body}}{{/page}}"},
    {"mail", "{{$subject}}{{/subject}}\n\n{{$body}}{{/body}}\n{{$more}}{{/more}}\nBye\n"},
};

static const Node *find_partial(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(partials); i++) {
        if (g_str_equal(partials[i].path, path)) {
            if (!partials[i].root)
                partials[i].root = template_parse(partials[i].source, NULL);
            return partials[i].root;
        }
    }
    return NULL;
}

/* `data` is JSON with ` for ". */
static void assert_rendered(Formatter formatter, const char *source, const char *data,
                            const char *expected)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(data), "`", '"');
    json_auto_t *values = json_loads(quoted, 0, NULL);
    assert_non_null(values);
    g_autoptr(GError) error = NULL;
    g_autoptr(Node) root = template_parse(source, &error);
    assert_string_equal(error ? error->message : "", "");
    g_autoptr(GString) out = formatter.out = g_string_new(NULL);
    assert_true(template_render_tree(root, values, &formatter, find_partial));
    assert_string_equal(out->str, expected);
}

static void assert_page(const char *source, const char *data, const char *expected)
{
    assert_rendered((Formatter){NULL, &ENGLISH, .escapes = true}, source, data, expected);
}

static void values_are_escaped_in_pages_only(void **fixture)
{
    const char *data = "{`a`: `<b>&'\\`{{a}}`}";
    assert_page("{{a}}", data, "&lt;b&gt;&amp;&#39;&quot;{{a}}");
    assert_page("{{{a}}}", data, "<b>&'\"{{a}}");
    assert_rendered((Formatter){NULL, &ENGLISH}, "{{ a }}", data, "<b>&'\"{{a}}");
    assert_page("{{a}}", "{`a`: {`say`: `options.unknown`, `name`: `<i>`}, `choices`: [`<`, 2]}",
                "This game has no option “&lt;i&gt;”. Its options are &lt; and 2.");
    assert_page("{{a}}", "{`a`: `x\\u001b\\n`}", "x\uFFFD\n");
}

static void names_are_looked_up_outward_until_a_null(void **fixture)
{
    assert_page("{{#a}}{{x}},{{y}},{{z}},{{nothing}}{{/a}}",
                "{`a`: {`x`: 1, `z`: null}, `x`: 2, `y`: 3, `z`: 4}", "1,3,,");
    assert_page("{{a.b.c}},{{a.x.c}},{{list.1}},{{list.2}}",
                "{`a`: {`b`: {`c`: -5}}, `list`: [7, 8]}", "-5,,8,");
    assert_page("{{#in}}{{a.b}}{{/in}}", "{`in`: {`a`: {}}, `a`: {`b`: 1}}", "");
    assert_page("{{url}} {{time}} {{on}}", "{`url`: `/a`, `time`: 1, `on`: false}", "/a 1 false");
}

static void empty_values_are_falsy(void **fixture)
{
    const char *source = "{{#all}}{{#x}}y{{/x}}{{^x}}n{{/x}}{{/all}}";
    assert_page(source, "{`all`: [{`x`: false}, {`x`: null}, {}, {`x`: ``}, {`x`: 0}, {`x`: []}]}",
                "nnnnnn");
    assert_page(source, "{`all`: [{`x`: true}, {`x`: {}}, {`x`: `0`}, {`x`: 0.5}, {`x`: [0]}]}",
                "yyyyy");
}

static void lists_repeat_and_know_their_place(void **fixture)
{
    assert_page("{{#a}}{{#@first}}[{{/@first}}{{@number}}={{.}}{{^@last}},{{/@last}}{{/a}}",
                "{`a`: [`x`, `y`]}", "[1=x,2=y");
    assert_page("{{#a}}{{#.}}{{@number}}{{/.}}:{{@number}} {{/a}}", "{`a`: [[0, 0], [0]]}",
                "12:1 1:2 ");
}

static void if_neither_repeats_nor_pushes(void **fixture)
{
    assert_page("{{#if a}}once{{/if}} {{#if b}}{{x}}{{/if}} {{^if c}}none{{/if}}",
                "{`a`: [1, 2], `b`: {`x`: 1}, `x`: 2}", "once 2 none");
}

static void is_compares_with_a_literal_or_a_name(void **fixture)
{
    const char *data = "{`s`: `on`, `t`: `on`, `n`: 3, `m`: 3, `o`: 4}";
    assert_page("{{#is s \"on\"}}a{{/is}}{{#is s \"of\"}}b{{/is}}{{^is s \"of\"}}c{{/is}}", data,
                "ac");
    assert_page("{{#is n \"3\"}}a{{/is}}{{#is n 3}}b{{/is}}{{#is n 30}}c{{/is}}", data, "ab");
    assert_page("{{#is s t}}a{{/is}}{{#is n m}}b{{/is}}{{#is n o}}c{{/is}}{{#is x y}}d{{/is}}",
                data, "ab");
}

static void a_sentence_keeps_its_markup_and_escapes_its_holes(void **fixture)
{
    assert_page("{{_ \"<a href='{to.url}'>\\\"{name:capital}\\\"\n   or {b:or}</a> {gap} }} {}\"}}",
                "{`to`: {`url`: `'x`}, `name`: `a<{b}`, `b`: [1, 2]}",
                "<a href='&#39;x'>\"A&lt;{b}\" or 1 or 2</a> {gap} }} {}");
    assert_rendered((Formatter){NULL, &DUTCH}, "{{_ \"general.may\"}}, {{_ \"not translated\"}}",
                    "{}", "mei, not translated");
}

static void a_plural_goes_by_a_number_or_a_list(void **fixture)
{
    assert_page("{{#all}}{{_n n \"one {x}\" \"{count}={n} {x}s\"}};{{/all}}",
                "{`x`: `tile`, `all`: [{`n`: 0}, {`n`: 1}, {`n`: 2}, {`n`: [5]}, {`n`: [5, 6]}]}",
                "0=0 tiles;one tile;2=2 tiles;one tile;2=5 and 6 tiles;");
}

static void helpers_show_times_urls_and_capitals(void **fixture)
{
    const char *data = "{`a`: 1773770527, `b`: {`time`: 1773770527}, `c`: `é a/b&'`, `d`: null}";
    assert_page("{{time a}}|{{date b}}|{{iso a}}|{{iso b}}|{{time d}}{{iso d}}", data,
                "Tuesday 17 March, 18:02 UTC|17 March 2026|"
                "2026-03-17T18:02:07Z|2026-03-17T18:02:07Z|");
    assert_page("{{url c}} {{capital c}}{{capital d}}", data,
                "%C3%A9%20a%2Fb%26%27 É a/b&amp;&#39;");
}

static void partials_see_the_context_and_may_recur(void **fixture)
{
    assert_page("{{> item}}{{>* which}}{{>*which}}{{>* none}}", "{`name`: 1, `which`: `item`}",
                "<1><1><1>");
    assert_page("{{> tree}}", "{`name`: 1, `children`: [{`name`: 2, `children`: []}]}", "1(2())");
}

static void endless_recursion_stops(void **fixture)
{
    g_autoptr(GString) out = g_string_new(NULL);
    assert_false(template_render_tree(find_partial("endless"), NULL, &(Formatter){out, &ENGLISH},
                                      find_partial));
}

static void blocks_replace_those_of_every_ancestor(void **fixture)
{
    assert_page("{{< page}}{{/page}}", "{}", "Club|empty|Club");
    assert_page("{{< page}} {{$title}}{{a}}{{/title}} {{/page}}", "{`a`: 1}", "1|empty|1");
    assert_page("{{< form}}{{$fields}}x{{/fields}}{{/form}}", "{}", "Form|[x]|Form");
    assert_page("{{< form}}{{$title}}Mine{{/title}}{{/form}}", "{}", "Mine|[]|Mine");
    assert_page("{{< page}}{{$title}}T{{/title}}{{$body}}{{$title}}{{/title}}!{{/body}}{{/page}}",
                "{}", "T|T!|T");
}

static void a_parent_within_a_block_has_blocks_of_its_own(void **fixture)
{
    assert_page("{{< page}}{{$title}}T{{/title}}"
                "{{$body}}({{< page}}{{$body}}in{{/body}}{{/page}}){{/body}}{{/page}}",
                "{}", "T|(Club|in|Club)|T");
}

static void lines_with_only_tags_vanish(void **fixture)
{
    assert_page("a\n  {{#x}}\r\n{{! two \"\nlines }}\n {{> line}}\n{{/x}} {{^x}}\n{{/x}}\n\nb",
                "{`x`: {`name`: 1}}", "a\n1\n\nb");
    assert_page("{{none}}\n{{#x}}a{{/x}}\n {{! c }} b\n", "{}", "\n\n  b\n");
    assert_page("{{< mail}}\n{{$subject}}Hi{{/subject}}\n{{$body}}\nText\n{{/body}}\n{{/mail}}\n",
                "{}", "Hi\n\nText\nBye\n");
}

static void assert_broken(const char *source, const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_null(template_parse(source, &error));
    assert_string_equal(error->message, message);
}

static void a_mistake_is_told_with_its_line(void **fixture)
{
    assert_broken("\n{{a", "line 2: a tag lacks its }} or a closing quote");
    assert_broken("{{_ \"a}}", "line 1: a tag lacks its }} or a closing quote");
    assert_broken("{{!\n}}{{#a}}\n", "line 2: {{/a}} is missing");
    assert_broken("{{/a}}", "line 1: {{/a}} closes nothing");
    assert_broken("{{#if a}}\n{{/a}}", "line 2: {{/a}} stands where line 1 needs {{/if}}");
    assert_broken("{{#is a}}",
                  "line 1: {{#is a}} is no tag that docs/developers/templates.md lists");
    assert_broken("{{a..b}}", "line 1: {{a..b}} is no tag that docs/developers/templates.md lists");
    assert_broken("{{}}", "line 1: {{}} is no tag that docs/developers/templates.md lists");
    assert_broken("{{< page}}lost{{/page}}", "line 1: a parent tag may hold only blocks");

    g_autoptr(GString) deep = g_string_new(NULL);
    for (int i = 0; i < 1000; i++)
        g_string_append(deep, "{{#a}}");
    assert_broken(deep->str, "line 1: tags nest more than 32 deep");
}

static void any_jumble_of_tags_is_rendered_or_refused(void **fixture)
{
    const char *bits[] = {"{{", "}}", "{{#a}}", "{{/a}}", "{{$a}}", "{{<", ">", "page", "\"", "\\",
                          " ",  "\n", "{{_ \"", "\"}}",   "_n a",   "{",   "}", "a",    ".",  ":"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    json_auto_t *data = json_pack("{s:[i,s]}", "a", 1, "b");
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) source = g_string_new(NULL), out = g_string_new(NULL);
        for (int i = g_rand_int_range(random, 0, 9); i > 0; i--)
            g_string_append(source, bits[g_rand_int_range(random, 0, G_N_ELEMENTS(bits))]);
        g_autoptr(GError) error = NULL;
        g_autoptr(Node) root = template_parse(source->str, &error);
        assert_true(root ? template_render_tree(root, data, &(Formatter){out, &DUTCH}, find_partial)
                         : g_str_has_prefix(error->message, "line "));
    }
}

static void assert_partials_exist(const char *name, const Node *node)
{
    for (; node; node = node->next) {
        if (node->kind == NODE_PARTIAL && node->text && !template_exists(node->text->str))
            fail_msg("%s names %s, which doesn't exist", name, node->text->str);
        assert_partials_exist(name, node->children);
    }
}

static void every_embedded_template_parses_and_has_its_partials(void **fixture)
{
    g_autoptr(GPtrArray) names = embedded_names();
    assert_true(g_ptr_array_find_with_equal_func(names, "words/nl.mo", g_str_equal, NULL));
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!g_regex_match_simple("\\.(html|txt|xml|ics)$", name, 0, 0))
            continue;
        g_autoptr(GBytes) file = template_file(name);
        g_autofree char *source = g_strndup(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
        g_autoptr(GError) error = NULL;
        g_autoptr(Node) root = template_parse(source ? source : "", &error);
        if (!root)
            fail_msg("%s, %s", name, error->message);
        assert_partials_exist(name, root);
    }
}

static void only_embedded_files_exist(void **fixture)
{
    g_autoptr(GBytes) font = template_file("font.ttf");
    assert_non_null(font);
    const char *others[] = {"", "words", "words/", "font.ttf/", "/font.ttf", "words/../font.ttf"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        assert_false(template_exists(others[i]));
        assert_null(template_file(others[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_escaped_in_pages_only),
        cmocka_unit_test(names_are_looked_up_outward_until_a_null),
        cmocka_unit_test(empty_values_are_falsy),
        cmocka_unit_test(lists_repeat_and_know_their_place),
        cmocka_unit_test(if_neither_repeats_nor_pushes),
        cmocka_unit_test(is_compares_with_a_literal_or_a_name),
        cmocka_unit_test(a_sentence_keeps_its_markup_and_escapes_its_holes),
        cmocka_unit_test(a_plural_goes_by_a_number_or_a_list),
        cmocka_unit_test(helpers_show_times_urls_and_capitals),
        cmocka_unit_test(partials_see_the_context_and_may_recur),
        cmocka_unit_test(endless_recursion_stops),
        cmocka_unit_test(blocks_replace_those_of_every_ancestor),
        cmocka_unit_test(a_parent_within_a_block_has_blocks_of_its_own),
        cmocka_unit_test(lines_with_only_tags_vanish),
        cmocka_unit_test(a_mistake_is_told_with_its_line),
        cmocka_unit_test(any_jumble_of_tags_is_rendered_or_refused),
        cmocka_unit_test(every_embedded_template_parses_and_has_its_partials),
        cmocka_unit_test(only_embedded_files_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
