package document

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// TestMain makes the property test the same on each run. Flags on the command line still win.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// outline writes pages as their titles, each followed by a line for each section.
func outline(pages []Document) (lines []string) {
	for _, page := range pages {
		lines = append(lines, strings.TrimSpace(page.Title+" "+page.URL))
		for _, s := range page.Sections {
			if s.Level > 0 || strings.TrimSpace(s.Text) != "" {
				lines = append(lines, fmt.Sprintf("%s#%s %s", strings.Join(s.Headings, ">"), s.Anchor, strings.Join(strings.Fields(s.Text), " ")))
			}
		}
	}
	return lines
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"nested.md", "# Guide\nHello.\n## Pay\nCash.\n### By `card` ##\nVisa.\n## Pay\nAgain.",
			[]string{"Guide", "# Hello.", "Pay#pay Cash.", "Pay>By card#by-card Visa.", "Pay#pay-1 Again."}},
		{"windows.md", "Guide\r\n=====\r\n\r\nPay\r\n---\r\nCash.\r\n", []string{"Guide", "Pay#pay Cash."}},
		{"code.md", "```sh\n# not a heading\n```\n<!-- unseen -->", []string{"code", "# ```sh # not a heading ```"}},
		{"pre.mdx", "<pre><code className=\"sh\">\n{`a &lt; b\n# not a heading`}</code></pre>\nAfter.", []string{"pre", "# ``` a < b # not a heading ``` After."}},
		{"front.md", "---\ntitle: 'Refunds: all'\nurl: https://a.test/r\n---\n## When {#time}\nSoon.", []string{"Refunds: all https://a.test/r", "When#time Soon."}},
		{"bad-front.md", "---\ntitle: Refunds: all\n---\nText.", []string{"bad-front", "# Text."}},
		{"odd-front.md", "---\nname: &a 007\ntitle: *a\ndescription: [x]\nurl: javascript:x\n---\nText.", []string{"007", "# Text."}},
		{"tabs.mdx", "import Tabs from '@theme/Tabs';\n\n<Tabs values={[{a: '>'}]}>\n<TabItem label=\"Mac\">Brew `<Tag>`</TabItem>\n</Tabs>\n\n:::note Mind\nThis.\n:::",
			[]string{"tabs", "# Mac Brew `<Tag>` **Note: Mind** This."}},
		{"page.html", `<title>Site</title><link rel=canonical href="https://a.test/p"><nav>Menu</nav><main><h1>Page</h1><script>x()</script>` +
			`<h2 id="own">Fees<a href="#own">¶</a></h2><p>2 * 3 &lt;b&gt;<ul><li>One</ul><table><tr><th>A<tr><td>x|y</table></main>`,
			[]string{"Page https://a.test/p", `Fees#own 2 \* 3 \<b> - One | A | |---| | x\|y |`}},
		{"names.html", `<section id=s><h2>C#</h2><p># Set <b>api_key</b>-2&nbsp;to<img alt=this src="data:x"><pre class=language-sh># a_b *</pre></section>`,
			[]string{"names", "C##s \\# Set api_key-2 to this ```sh # a_b * ```"}},
		{"links.html", `<a href="b.html#x" title=t>See <code>b</code></a><a href=c.html><span><h2>Card</h2></span></a><blockquote><h3>In</h3>it`,
			[]string{"links", "# [See `b`](b.html#x)", "Card#card ", "Card>In#in it"}},
		{"tables.html", `<table><tr><th>A<th>B<tr><td><ul><li>x<li>y</ul>z<td><pre>a|b</pre></table><table><tr><td><h2>Laid out</h2>one<td>two</table>`,
			[]string{"tables", "# | A | B | |---|---| | x y z | `a\\|b` |", "Laid out#laid-out one two"}},
		{"steps.html", "<ol><li><pre># one</pre></ol><h2>Next</h2>Two.", []string{"steps", "# 1. ``` # one ```", "Next#next Two."}},
		{"notes.txt", "# of items: 3\nmore\n\nPrices\n------\nLow.", []string{"notes", "# # of items: 3 more", "Prices#prices Low."}},
		{"llms-full.txt", "# One\nSource: https://a.test/one\n\nFirst.\n\n# Two\nSource: https://a.test/two\n\nSecond.",
			[]string{"One https://a.test/one", "# First.", "Two https://a.test/two", "# Second."}},
		{"empty.html", "<script>draw()</script><div id=app></div>", nil},
	} {
		pages, err := Read(c.name, FormatOf(c.name), c.text)
		if diff := cmp.Diff(c.want, outline(pages)); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", c.name, err, diff)
		}
	}
}

func TestALongSectionIsSplitAndLosesNothing(t *testing.T) {
	text := strings.Repeat("A paragraph of some words.\n\n", 200) + strings.Repeat("日本語", 3000)
	pages, _ := Read("long.md", Markdown, "## Long\n"+text)
	for _, part := range pages[0].Sections {
		if len(part.Text) > hardSize || part.Heading() != "Long" || !utf8.ValidString(part.Text) {
			t.Errorf("a part of %d bytes is under %q", len(part.Text), part.Heading())
		}
	}
	if joined := Join(pages[0].Sections); len(joined) != 1 || strings.TrimSpace(joined[0].Text) != text {
		t.Errorf("the parts join into %d sections, or into another text", len(joined))
	}
}

func TestAPageDoesNotGrowManyfold(t *testing.T) {
	for name, page := range map[string]string{
		"lists":  strings.Repeat("<ul><li>", 200) + strings.Repeat("a<br>", 2000),
		"quotes": strings.Repeat("<blockquote>", 400) + strings.Repeat("a<br>", 2000),
		"spans":  "<table><tr><th colspan=1000 rowspan=1000>a",
		"ragged": "<table><tr>" + strings.Repeat("<th>a", 500) + strings.Repeat("<tr><td>a", 500),
	} {
		pages, err := Read(name, HTML, page)
		if err != nil || len(pages) != 1 {
			t.Fatalf("%s: %d pages, %v", name, len(pages), err)
		}
		if size := len(Join(pages[0].Sections)[0].Text); size > 5*len(page) {
			t.Errorf("%s: %d bytes became %d", name, len(page), size)
		}
	}
	if _, err := Read("deep", HTML, strings.Repeat("<div>", 100_000)); !strings.Contains(fmt.Sprint(err), "nested too deeply") {
		t.Errorf("a page that is nested without end: %v", err)
	}
}

func TestAnyTextReadsIntoStorableSections(t *testing.T) {
	pieces := []string{
		"# ", "## ", "#", "\n", "\n\n", "\r", " ", "a", "é", "\xff", "\x00", "```", "~~~", "`", "---", "===", "title: ", ":::", "import x from ", "<Tab ", ">",
		"</Tab>", "<!--", "-->", "{/*", "{#a}", "\\", "<h1>", "<h2>", "<ul><li>", "<table><tr><th>", "<pre>", "</pre>", "<a href=#>", "&#0;", "Source: https://a.test/",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 60).Draw(t, "text"), "")
		for _, format := range []Format{Markdown, MDX, HTML, Text} {
			pages, _ := Read("a", format, text)
			if all := strings.Join(outline(pages), ""); !utf8.ValidString(all) || strings.Contains(all, "\x00") {
				t.Fatalf("as %s it reads %q", format, all)
			}
		}
	})
}
