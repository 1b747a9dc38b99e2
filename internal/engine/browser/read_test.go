package browser

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"rote/internal/engine/guard"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// pageReader returns a function that opens some markup at an address, and reads its #it.
func pageReader(t *testing.T) func(address, markup string) observed.Reading {
	open := pageOpener(t)
	return func(address, markup string) observed.Reading {
		_, el := open(address, markup)
		reading, err := el.Read(t.Context(), ReadOptions{})
		if err != nil {
			t.Fatalf("%s: %v", markup, err)
		}
		return reading
	}
}

// pageOpener returns a function that opens some markup at an address, and finds its #it.
func pageOpener(t *testing.T) func(address, markup string) (*Page, *Element) {
	var served atomic.Value
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, served.Load().(string))
	}))
	t.Cleanup(site.Close)
	allowed, err := guard.New([]string{"127.0.0.1"})
	if err != nil {
		t.Fatal(err)
	}
	b, err := Start(t.Context(), Options{Executable: os.Getenv("ROTE_CHROMIUM"), Guard: allowed, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	page, err := b.NewPage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	const styles = `<style>.told{position:absolute;width:1px;height:1px;overflow:hidden} .line{display:flex} .line>*{width:90px}</style>`
	visits := 0
	return func(address, markup string) (*Page, *Element) {
		visits++
		served.Store(fmt.Sprintf("<!doctype html>%s<body id=visit%d>%s", styles, visits, markup))
		err := page.Navigate(t.Context(), site.URL+address)
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			var el *Element
			if el, err = page.Finder.Find(t.Context(), &skill.Target{CSS: fmt.Sprintf("#visit%d #it", visits)}); err == nil {
				return page, el
			}
		}
		t.Fatalf("%s: %v", markup, err)
		return nil, nil
	}
}

func divLine(attributes string, cells ...string) string {
	return "<div class=line " + attributes + "><div>" + strings.Join(cells, "</div><div>") + "</div></div>"
}

func TestTablesAreReadAsAPersonSeesThem(t *testing.T) {
	const bold = "style=font-weight:bold"
	cell := func(markup string) string {
		return "<table id=it><tr><th>Van<th>Is<tr><td>V1<td>" + markup + "</table>"
	}
	read := pageReader(t)
	for name, c := range map[string]struct{ markup, want string }{
		"stacked headers":      {"<table id=it><tr><th colspan=9>Fleet<tr><th rowspan=2>Van<th colspan=2>Fuel<tr><th>In<th>Out<tr><td>V1<td>3<td>4</table>", "Van|Fuel In|Fuel Out; V1|3|4"},
		"a row of filters":     {"<table id=it><thead><tr><th>Van<th>Load<tr><td><input value=x><td><button>Go</button><tbody><tr><td>V1<td>3</table>", "Van|Load; V1|3"},
		"bold plain headers":   {"<table id=it><tr><td><b>Van</b><td><b>Load</b><tr><td>V1<td>3</table>", "Van|Load; V1|3"},
		"a hidden column":      {"<table id=it><tr><th hidden>Id<th>Van<th>Load<tr><td hidden>7<td>V1<td>3</table>", "Van|Load; V1|3"},
		"a span in the middle": {"<table id=it><tr><th>Van<th>Yard<th>Load<tr><td>V1<td rowspan=2>East<td>3<tr><td>V2<td>4</table>", "Van|Yard|Load; V1|East|3; V2|East|4"},
		"headers apart":        {"<div><table><tr><th>Van<th>Load</table></div><div><table id=it><tr><td>V1<td>3</table></div>", "Van|Load; V1|3"},
		"pointed at headers":   {"<table id=it><tr><th>Van<th>Load</table><div><table><tr><td>V1<td>3</table></div>", "Van|Load; V1|3"},
		"pointed at both":      {"<div id=it><table><tr><th>Van<th>Load</table><div><table><tr><td>V1<td>3</table></div></div>", "Van|Load; V1|3"},
		"another table above":  {"<table><tr><th>Day<th>Km<tr><td>1<td>9</table><table id=it><tr><td>V1<td>3</table>", "; V1|3"},
		"roles, pinned columns": {`<div id=it role=grid><div role=row aria-rowindex=1><b role=columnheader aria-colindex=2>Load</b><b role=columnheader aria-colindex=1>Van</b></div>
			<div><div role=row aria-rowindex=3><i role=gridcell aria-colindex=1>V2</i></div><div role=row aria-rowindex=2><i role=gridcell aria-colindex=1>V1</i></div></div>
			<div><div role=row aria-rowindex=2><i role=gridcell aria-colindex=2>3</i></div><div role=row aria-rowindex=3><i role=gridcell aria-colindex=2>4</i></div></div></div>`, "Van|Load; V1|3; V2|4"},
		"divs":                {"<div id=it>" + divLine(bold, "Van", "Yard") + divLine("", "Ox", "East") + divLine("", "Elk", "") + "</div>", "Van|Yard; Ox|East; Elk|"},
		"divs, headers apart": {"<div id=it>" + divLine("", "Van", "Yard") + "<div>" + divLine("", "Ox", "East") + "</div></div>", "Van|Yard; Ox|East"},
		"divs, only the rows": {divLine(bold, "Van", "Load") + "<div id=it>" + divLine("", "V1", "3") + "</div>", "Van|Load; V1|3"},
		"a CSS grid": {"<div id=it style='display:grid;grid-template-columns:90px 90px'><b>Yard</b><b>Van</b><p style='grid-row:span 2;margin:0'>East</p><span>V1</span><span>V2</span></div>",
			"Yard|Van; East|V1; East|V2"},
		"divs without headers":  {"<div id=it>" + divLine(bold, "Ox", "3 t") + divLine("", "Elk", "4 t") + "</div>", "Ox 3 t Elk 4 t"},
		"a field and its unit":  {cell("<input value=12> kg"), "Van|Is; V1|12 kg"},
		"a chosen option":       {cell("<select><option>Out<option selected>In</select>"), "Van|Is; V1|In"},
		"a labelled box":        {cell("<label><input type=checkbox> Insured</label>"), "Van|Is; V1|false"},
		"a switch":              {cell("<button role=switch aria-checked=true aria-label=Insured></button>"), "Van|Is; V1|true"},
		"radio buttons":         {cell("<label><input type=radio name=r>Out</label><label><input type=radio name=r checked>In</label>"), "Van|Is; V1|In"},
		"a password":            {cell("<input type=password value=hunter>"), "Van|Is; V1|"},
		"an icon":               {cell("<svg width=9 height=9><title>Bereit</title></svg>"), "Van|Is; V1|Bereit"},
		"an icon's hidden name": {cell("<i aria-hidden=true>✓</i><span class=told>Ready</span>"), "Van|Is; V1|Ready"},
		"an icon beside words":  {cell("<img alt=Flag width=9> Norway"), "Van|Is; V1|Norway"},
		"an icon font":          {cell("<span title=Locked><i aria-hidden=true>lock_outline</i></span>"), "Van|Is; V1|Locked"},
		"text twice":            {cell("<span aria-hidden=true>7<sup>20</sup></span><span class=told>7.20</span>"), "Van|Is; V1|7.20"},
		"a hidden label":        {cell("<span class=told>Load: </span>3"), "Van|Is; V1|3"},
		"cut short":             {cell("<span title='Waiting for parts'>Waiting f…</span>"), "Van|Is; V1|Waiting for parts"},
	} {
		reading := read("/", c.markup)
		got := strings.Join(strings.Fields(reading.Text), " ")
		if reading.Table {
			got = strings.Join(reading.Columns, "|")
			for _, row := range reading.Rows {
				got += "; " + strings.Join(row, "|")
			}
		}
		if got != c.want {
			t.Errorf("%s: read %q, want %q", name, got, c.want)
		}
	}
}

func TestAListThatGoesOnIsKnownInAnyLanguage(t *testing.T) {
	const vans = "<table id=it><tr><th>Van<th>Load<tr><td>V1<td>3<tr><td>V2<td>4<tr><td>V3<td>5</table>"
	const other = "<h2>Yards</h2><table><tr><th>Yard<tr><td>East</table>"
	read := pageReader(t)
	for name, c := range map[string]struct{ address, markup, want string }{
		"nothing":                    {"", vans + "<a href=/new>Uusi</a>", "ends"},
		"rel":                        {"", vans + "<a rel=next href='/?after=x'>Eteen</a> <a href=/help>Apua</a>", "sure Eteen"},
		"an address one higher":      {"/?s=2", vans + "<a href='?s=1'>Taakse</a> <a href='?s=3'>Eteen</a>", "sure Eteen"},
		"an address one lower":       {"/?s=2", vans + "<a href='?s=1'>Taakse</a>", "ends"},
		"an offset":                  {"/?o=3", vans + "<a href='?o=0'>Taakse</a> <a href='?o=6'>Eteen</a>", "sure Eteen"},
		"a path":                     {"/vans", vans + "<a href=/vans/sivu/2>Eteen</a>", "sure Eteen"},
		"a filter by numbers":        {"", vans + "<a href='?y=1'>Itä</a> <a href='?y=2'>Länsi</a> <a href='?y=3'>Etelä</a>", "ends"},
		"page numbers":               {"", vans + "<p><button>1</button><button class=on>2</button><button>3</button>", "sure 0"},
		"the last number":            {"", vans + "<p><a href=#1>1</a> <a href=#2>2</a> <b>3</b>", "ends"},
		"sizes of a page":            {"", vans + "<p><b>25</b> <a href='?n=50'>50</a> <a href='?n=100'>100</a>", "ends"},
		"arrows":                     {"", vans + "<p><button>«</button><button>‹</button><button>›</button><button>»</button>", "sure ›"},
		"arrows above":               {"", "<p><button>‹</button><button>›</button></p>" + vans, "sure ›"},
		"a disabled arrow":           {"", vans + "<p><button>‹</button><button disabled>›</button>", "ends"},
		"a range":                    {"", vans + "<p>全9件中 1～3件</p><button>前</button><button>続</button>", "sure 続"},
		"a range at its end":         {"", vans + "<p>7–9 / 9</p><button>Vie</button>", "ends"},
		"pages in figures":           {"", vans + "<p><button>Taakse</button> Sivu 2/3 <button>Eteen</button>", "sure Eteen"},
		"a lone button":              {"", vans + "<button>Lisää</button>", "perhaps Lisää"},
		"a button above other links": {"", vans + "<p><button>Lisää</button><p><a href=/terms>Ehdot</a> <button>Ylös</button>", "perhaps Lisää"},
		"a form's button":            {"", "<form method=post>" + vans + "<button>Next</button></form>", "ends"},
		"a button in the foot":       {"", strings.Replace(vans, "</table>", "<tfoot><tr><td colspan=2><button>›</button></table>", 1), "sure ›"},
		"a button as last item":      {"", "<ul id=it><li>V1<li>V2<li><button>Lisää</button></ul>", "perhaps Lisää"},
		"a later table's pager":      {"", vans + other + "<a rel=next href='?s=2'>Eteen</a>", "ends"},
		"an earlier table's pager":   {"", other + "<a rel=next href='?s=2'>Eteen</a>" + vans, "ends"},
		"numbers of lines":           {"", "<div><p>1<p>2<p>3</div><ul id=it><li>V1<li>V2</ul>", "ends"},
		"a count of rows":            {"", strings.Replace(vans, "id=it", "id=it aria-rowcount=40", 1), "sure "},
		"a count that fits":          {"", strings.Replace(vans, "id=it", "id=it aria-rowcount=4", 1), "ends"},
		"a spacer":                   {"", "<div style='height:90px;overflow:auto'>" + vans + "<div style=height:900px></div></div>", "sure "},
		"a roomy box":                {"", "<div style=height:99px></div><div style=height:300px>" + vans + "</div><div style=height:2000px></div>", "ends"},
	} {
		got := "ends"
		if sequel := read(cmp.Or(c.address, "/"), c.markup).Sequel; sequel != nil {
			got = map[bool]string{true: "sure ", false: "perhaps "}[sequel.Sure] + sequel.Label
		}
		if got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}
