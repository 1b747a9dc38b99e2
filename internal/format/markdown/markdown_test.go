package markdown

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	citing := Options{Cite: func(n int) (string, string) { return map[int]string{1: "/one", 2: "/two"}[n], `A "title"` }}
	local := Options{
		Link: func(address string) string { return map[string]string{"a.md": "/docs/a"}[address] },
		Image: func(address string) string {
			return map[string]string{"a.png": "/a.png", "b.png": "//evil.test/b"}[address]
		},
	}
	for name, c := range map[string]struct {
		source     string
		options    Options
		has, lacks string
	}{
		"a script":            {source: "<script>alert(1)</script>", has: "&lt;script&gt;alert(1)", lacks: "<script"},
		"a placeholder":       {source: "Use <token> here<!-- no -->", has: "Use &lt;token&gt; here<", lacks: "no"},
		"a script's address":  {source: "[x](javascript:alert(1))", has: "x", lacks: "javascript"},
		"a remote image":      {source: "![cat](https://evil.test/c.png)", has: ">Image: cat</a>", lacks: "<img"},
		"an image tag":        {source: `<img src="https://evil.test/c.png">`, has: "&lt;img", lacks: "<img"},
		"a local image":       {source: "![cat](a.png)", options: local, has: `<img src="/a.png" alt="cat">`, lacks: "Image:"},
		"one that only seems": {source: "![cat](b.png)", options: local, has: "Image: cat", lacks: "evil"},
		"a rewritten link":    {source: "[a](a.md) [*b*](b.md)", options: local, has: `<a href="/docs/a">a</a> <em>b</em>`, lacks: "b.md"},
		"an outside link":     {source: "See https://a.test/x.", has: `href="https://a.test/x" rel="noreferrer noopener"`, lacks: `x."`},
		"a table":             {source: "| a |\n|--:|\n| 1<br>2 |", has: `<td align="right">1<br>2</td>`, lacks: "style"},
		"code":                {source: "```python\nif a < 1: pass\n```", has: `<span class="hl-keyword">if</span> a &lt; `, lacks: "style"},
		"plain code":          {source: "```python\nif a", options: Options{Plain: true}, has: "<code>if a</code>", lacks: "hl-"},
		"anchors":             {source: "# Größe `x`!\n# Größe x", options: Options{Anchors: true}, has: `id="größe-x-1"`, lacks: "x-2"},
		"no anchors":          {source: "# A", has: "<h1>A", lacks: "id="},
		"a citation":          {source: "So [1](https://made.up/a_(b)).", options: citing, has: `href="/one" title="A &#34;title&#34;">[1]</a>.`, lacks: "made.up"},
		"several":             {source: "So [1, 2][9].", options: citing, has: "[2]</a>[9].", lacks: "[1, 2]"},
		"no such source":      {source: "So [9](https://made.up).", options: citing, has: "So [9].", lacks: "<a"},
	} {
		if got := HTML(c.source, c.options); !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) {
			t.Errorf("%s: got %s\nwant %s and not %s", name, got, c.has, c.lacks)
		}
	}
}

func TestCitationsAreNotReadInCode(t *testing.T) {
	if got := Citations("B [3], a [1](x) [3] `list[2]`\n\n```\n[4]\n```\n[five](x)"); !slices.Equal(got, []int{1, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestHighlightKeepsEveryCharacter(t *testing.T) {
	const content = "# <b>\nintents:\n  - \"greet\n    you\"\n\nend: 1\n"
	for name, coloured := range map[string]bool{"data/NLU.YML": true, "actions.py": true, "notes.unknown": false} {
		got := Highlight(name, strings.ReplaceAll(content, "\n", "\r\n"))
		if shown := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(got, "")); shown != content {
			t.Errorf("%s shows %q", name, shown)
		}
		if strings.Contains(got, "hl-comment") != coloured || !strings.Contains(got, `id="L6"`) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
