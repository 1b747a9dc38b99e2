package erasure

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"rote/db"
	"rote/internal/automate/packs"
	"rote/internal/format/filein"
	"rote/internal/format/sheet"
	"rote/internal/model/chat"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/practice"
)

// textReaders has the reader of each kind of stored text. The other readings are of typed records.
var textReaders = map[db.Reading]func(*reader, string){
	db.ReadSaid: (*reader).lines, db.ReadName: (*reader).name, db.ReadSentence: (*reader).sentence, db.ReadPage: (*reader).page,
	db.ReadJSON: (*reader).json, db.ReadTracker: (*reader).tracker, db.ReadFile: (*reader).file, db.ReadSenderKey: (*reader).skip,
	db.ReadBrowserState: (*reader).browserState, db.ReadPracticeSite: (*reader).practiceSite,
}

// column reads one stored value.
func (r *reader) column(column db.Column, value any) {
	r.secret = column.Secret
	switch value := value.(type) {
	case string:
		textReaders[column.Reading](r, value)
	case []string:
		for _, text := range value {
			textReaders[column.Reading](r, text)
		}
		r.split(value)
	case *chat.Body:
		r.message(*value, column.Reading == db.ReadAnswer)
	default:
		r.typed(value)
	}
}

func (r *reader) skip(string) {}

var (
	// madeUp matches a name or a description that Rote gave, or the words that it put before somebody's.
	madeUp = regexp.MustCompile(`^(?:Captured from execution |Why it failed: |Run: |Conversation )?(?:(?:` +
		`unknown|default|No sender id|Pasted log|rows\.(?:csv|xlsx)|Column [A-Z]+|Why did this fail\?|The run’s events|Made while coaching step \d+\.|` +
		`(?:About )?a deleted (?:run|conversation|log)|Deleted log|this [a-z-]+|Correction|Skill|` +
		quotedAll(packs.AutoPackWords()) + `)$)?`)
	// givenWords matches what a person gave, where a skill's history or the audit log has it without quotation marks.
	givenWords = regexp.MustCompile(`(?s)^(?:Deprecated: (?:no reason was given\.$)?|(?:Also|No longer) answers to: |Named |To admins, )(.*)`)
	// placeholderWords matches a slot's placeholder, as it is stored or shown, and Rote's part of a reference to a secret.
	placeholderWords = regexp.MustCompile(`\{\{(?:slot:[^}]*\}\}|brace\}\}|(?:secret|totp|ask):)|‹value \d+›`)
	origin           = regexp.MustCompile(`^\w+://([^/?#\s]*)`)
	queryValue       = regexp.MustCompile(`(?:^|&)(?:[^&=]*=)?([^&]*)`)
)

func quotedAll(texts []string) string {
	for i, text := range texts {
		texts[i] = regexp.QuoteMeta(text)
	}
	return strings.Join(texts, "|")
}

func (r *reader) name(text string) { r.said(text[len(madeUp.FindString(text)):]) }

// sentence reads what one of Rote's sentences quotes, and shows it in that sentence.
func (r *reader) sentence(text string) {
	quotes := run.SaidIn(text)
	if given := givenWords.FindStringSubmatch(text); given != nil {
		quotes = append(quotes, given[1])
	}
	r.quotes(text, quotes)
}

// quotes reads what was said in a text of Rote's. A mention is shown in that text, which says more than the quote does.
func (r *reader) quotes(text string, quotes []string) {
	for _, quote := range quotes {
		quote = withoutPlaceholders(r.pastHost(quote))
		if r.done() || r.value.Find(quote) == nil {
			continue
		}
		if at := strings.Index(text, quote); at >= 0 && len(r.value.Find(text[:at])) == 0 {
			r.said(text)
		}
		r.said(quote)
	}
}

// pastHost returns a text without the host that it begins with. The holder's own is reported once, as a host, since
// every run on miller.example would otherwise go with a customer called Miller. Any other is read as markup.
func (r *reader) pastHost(text string) string {
	if text == r.host {
		return ""
	}
	found := origin.FindStringSubmatch(text)
	if found == nil {
		return text
	}
	if found[1] != r.host {
		r.mixed(found[1])
	}
	return text[len(found[0]):]
}

// task reads a task, whose quoted values may each have a part of a name.
func (r *reader) task(text string) {
	r.said(text)
	task, _ := skill.ParseTask(text) // one that is not valid has no values
	for _, slot := range task.Slots {
		r.cell(slot)
	}
}

func withoutPlaceholders(template string) string {
	return placeholderWords.ReplaceAllString(template, "…")
}

func (r *reader) template(text string) { r.said(withoutPlaceholders(text)) }

// entered reads the template of a value that is typed into a field, or that picks a row.
func (r *reader) entered(text string) { r.cell(withoutPlaceholders(text)) }

func (r *reader) markup(text string) { r.mixed(withoutPlaceholders(text)) }

var quotedInCSS = regexp.MustCompile(`(?:\[\s*(?:type|role)\s*=[^\]]*\])|"([^"]*)"|'([^']*)'`)

// css reads a selector, in which only a quoted text is surely not markup.
func (r *reader) css(text string) {
	r.markup(text)
	for _, quoted := range quotedInCSS.FindAllStringSubmatch(text, -1) {
		r.template(quoted[1] + quoted[2])
	}
}

// address reads a URL's path and the values of its query.
func (r *reader) address(text string) {
	text = withoutPlaceholders(r.pastHost(text))
	path, query, _ := strings.Cut(text, "?")
	quotes := []string{path}
	for _, value := range queryValue.FindAllStringSubmatch(query, -1) {
		quotes = append(quotes, value[1])
	}
	r.quotes(text, quotes)
	r.split(quotes)
	r.mixed(text)
}

// page reads the path of one of Rote's own pages, in which only a person's or a host's name was said.
func (r *reader) page(path string) {
	for _, names := range []string{"/settings/people/", "/hosts/"} {
		if name, ok := strings.CutPrefix(path, names); ok {
			r.said(name)
		}
	}
}

// json reads the values of somebody else's JSON. Its names are seldom data.
func (r *reader) json(text string) { r.jsonValue(gjson.Parse(text)) }

func (r *reader) jsonValue(value gjson.Result) {
	switch {
	case value.Type == gjson.JSON:
		value.ForEach(func(key, member gjson.Result) bool {
			r.mixed(key.Str)
			r.jsonValue(member)
			return !r.done()
		})
	case value.Type == gjson.Number:
		r.said(value.Raw)
	case strings.HasPrefix(value.Str, "{") && gjson.Valid(value.Str):
		r.json(value.Str)
	default:
		r.cell(value.Str)
	}
}

// file reads a file's bytes, its text, and its rows if it is a table. A site may serve a file that Rote would not import,
// so it is also read without the zeros that UTF-16 and UTF-32 put between Latin letters.
func (r *reader) file(content string) {
	for _, form := range slices.Compact([]string{content, strings.ReplaceAll(content, "\x00", "")}) {
		text, err := filein.Text([]byte(form))
		if text != form {
			r.said(form)
		}
		if err != nil || r.done() {
			continue
		}
		r.lines(text)
		// Only a table tells the cells of 17,200 from a number.
		table, _ := sheet.Read([]byte(text), sheet.Options{Header: sheet.NoHeader}) // what is no table has no rows
		for _, row := range table.Rows {
			r.row(row.Cells)
		}
	}
}

func (r *reader) browserState(state string) {
	cookies := gjson.Get(state, "cookies.#.value").Array()
	for _, value := range slices.Concat(cookies, gjson.Get(state, "origins.#.[local,session]").Array()) {
		r.jsonValue(value)
	}
	for _, name := range gjson.Get(state, "cookies.#.name").Array() {
		r.mixed(name.Str)
	}
}

func (r *reader) practiceSite(state string) {
	for _, row := range practice.Entered([]byte(state)) {
		r.row(row)
	}
}
