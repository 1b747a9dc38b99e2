package erasure

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"rote/internal/model/batch"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// classes names a type's fields of text, by how each is read.
type classes struct {
	said, name, sentence, task, template, entered, markup, css, address, json, file string
	// own fields have Rote's words or structure, a copy of what is searched elsewhere, or a credential. They are never searched.
	own string
	// special fields are read by readSpecially.
	special string
}

// fields classes every field of text in the records that db.Places names, and a test holds that.
// Runs' events and results are not here, since they list what was said in them.
var fields = map[string]classes{
	"db.subject":       {task: "Task", address: "URL"},
	"db.storedAddress": {address: "URL"},
	"db.Claim":         {own: "By Holder"},
	"run.Setup":        {said: "SignIn SaveSignIn"},
	"run.Request":      {task: "Task", address: "URL", said: "SignIn SaveSignIn", file: "Files", own: "Host Secrets Fallback AllowHosts"},
	"run.Call":         {own: "Passwords", task: "Asked"},
	"run.KeptCall":     {own: "Fallback AllowHosts Secrets", said: "Files"},
	// A call's wording is searched in its task. A value need not be there.
	"run.SkillCall":    {own: "SkillID Wording"},
	"skill.NamedValue": {entered: "Value", own: "Name"},
	"run.Output":       {special: "Text Items Columns Rows"},

	"run.Checkpoints": {special: "Session"},
	"run.Checkpoint":  {address: "Address", markup: "Text Marks", own: "Host Form Partial"},
	"run.StepRecord":  {address: "From", own: "Held"},
	"skill.Pair":      {markup: "Value", own: "Name"},

	"run.Scene":    {address: "Address", sentence: "Problem Report Left Written", said: "Asked Find", own: "Need Moves"},
	"run.DoneStep": {sentence: "Words Checks"},
	"run.NextStep": {sentence: "Words Corrected", said: "Value"},
	"run.Entry":    {said: "Label Value Options", own: "Kind"},
	"run.Element":  {said: "Name", sentence: "Notes", own: "Ref Role"},
	"run.Move":     {said: "Value Name", own: "Kind Tool Ref Type"},

	"run.SceneInput": {said: "Label Value", markup: "Name", sentence: "Uses Question", own: "Type"},
	"run.Offer":      {said: "Label Value", template: "Text"},

	"batch.Content":    {name: "Name", sentence: "Why"},
	"batch.Input":      {said: "Label", entered: "Default", markup: "Name", own: "Type"},
	"batch.Options":    {address: "URL", said: "SignIn", own: "Fallback"},
	"batch.Layout":     {name: "Columns Sheet", own: "Encoding Separator Dates"},
	"batch.RowContent": {special: "Cells", sentence: "Message", own: "Flaw Reason Partial"},
	"batch.RowRef":     {own: "BatchID State"},

	"skill.Script": {address: "Start", said: "SignIn"},
	"skill.Input":  {entered: "Default Options Example Chance", said: "Label Description", markup: "Name Aliases Output", own: "Type Shape"},
	"skill.Step":   {address: "URL", entered: "Value", template: "Text File Part", markup: "As", own: "Action Button Key Direction Dialog Corrected Lent"},
	"skill.Target": {template: "Name", css: "CSS Frames", own: "Role Ref"},
	"skill.Scope":  {template: "Name", own: "Kind"},
	"skill.Key":    {entered: "Text", template: "Column", own: "Place"},
	"skill.Mark":   {special: "Value", own: "By"},
	"skill.Hints":  {template: "Submits Section Others", address: "Href Form", markup: "ID TestID Field", own: "Tag Type Autocomplete Language"},
	"skill.Effect": {template: "Asks Notices Shows Warnings Columns", own: "Holds Toggles Reads FileKind"},
	"skill.Dialog": {template: "Message", own: "Type"},
	"skill.Write":  {template: "Carries", markup: "Operation Fields Verb Intent Site", own: "Method Class"},
	"skill.Term":   {template: "Value Chance", markup: "Field Ticked Unticked", own: "Origin Digest Form Factor Order Source Follows"},
	"skill.Flip":   {own: "From To"},
	"skill.Path":   {address: "Pattern"},

	"skill.Signs":     {template: "Meanwhile"},
	"skill.Sign":      {template: "Text Row", own: "Kind"},
	"skill.Answer":    {own: "Body"},
	"skill.Indicator": {template: "Value", markup: "Field", own: "Holds"},

	"skill.Subject":  {own: "Echoes Start Parts"},
	"skill.Place":    {own: "Value At Mark"},
	"skill.Side":     {own: "Joint Word"},
	"skill.Narrowed": {own: "Value At"},
	"skill.Filter":   {said: "Date", own: "At Chosen"},
	"skill.Entry":    {own: "Keys"},
	"skill.Spelling": {own: "DecimalMark Orders"},
	"skill.Listing":  {markup: "Item", own: "Scrolling"},

	"correction.Fix": {
		name: "Description", json: "OriginalParams CorrectedParams", markup: "FailureReason Action ElementType Timing", own: "Host Type Fields",
	},
	"skill.Endpoint":    {address: "Path", markup: "Operation", own: "Method"},
	"correction.Target": {template: "Name", css: "CSS", own: "Role Tag"},

	"chat.Head":          {name: "Title"},
	"chat.Subject":       {name: "Label", own: "RunID TrackerID"},
	"chat.Origin":        {own: "Kind ID"},
	"chat.Draft":         {said: "Text"},
	"chat.Body":          {name: "Text", markup: "Gist Lookups", own: "Category Model"},
	"chat.Chip":          {special: "Label", own: "Type Link"},
	"chat.Attachment":    {special: "Content", own: "Key"},
	"chat.Source":        {special: "Title URL"},
	"chat.Document":      {special: "Content"},
	"chat.Note":          {own: "Text Link LinkLabel"},
	"chat.AnswerFailure": {sentence: "Detail", own: "Kind"},
	"chat.Evidence":      {special: "LastMessage", markup: "Query", own: "System"},
	"chat.SentMessage":   {own: "Role Content"},
	"chat.ToolUse":       {special: "Arguments Result", own: "Name"},
	"chat.Proposal": {
		said: "Reason Path", markup: "Title Diff", sentence: "Caution Outcome",
		own: "ID MessageID State Kind RunID SkillID AssistantID Outdated FileHash",
	},
	"chat.FileEdit": {said: "Old New"},

	"host.Renewal":     {task: "Task", address: "URL"},
	"webhook.Endpoint": {said: "URL", own: "Secret OldSecret"},
}

// fieldReaders has the reader of each field, by the names of its type and its own.
var fieldReaders = func() map[[2]string]func(*reader, string) {
	readers := map[[2]string]func(*reader, string){}
	for record, c := range fields {
		for names, read := range map[*string]func(*reader, string){
			&c.said: (*reader).said, &c.name: (*reader).name, &c.sentence: (*reader).sentence, &c.task: (*reader).task,
			&c.template: (*reader).template, &c.entered: (*reader).entered, &c.markup: (*reader).markup, &c.css: (*reader).css,
			&c.address: (*reader).address, &c.json: (*reader).json, &c.file: (*reader).file, &c.own: (*reader).skip, &c.special: (*reader).skip,
		} {
			for name := range strings.FieldsSeq(*names) {
				readers[[2]string{record, name}] = read
			}
		}
	}
	return readers
}()

// typed reads one of Rote's records.
func (r *reader) typed(record any) { r.walk(reflect.ValueOf(record), (*reader).said) }

// walk passes each text in a value to read, until it meets a struct, whose fields have readers of their own.
func (r *reader) walk(value reflect.Value, read func(*reader, string)) {
	switch kind := value.Kind(); {
	case kind == reflect.String:
		read(r, value.String())
	case kind == reflect.Pointer:
		r.walk(value.Elem(), read)
	case kind == reflect.Struct:
		r.walkFields(value)
	case kind == reflect.Map:
		keys := value.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			r.mixed(key.String())
			r.walk(value.MapIndex(key), read)
		}
	case kind == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint8:
		read(r, string(value.Bytes()))
	case kind == reflect.Slice:
		for i := range value.Len() {
			r.walk(value.Index(i), read)
		}
	}
}

func (r *reader) walkFields(value reflect.Value) {
	switch record := value.Interface().(type) {
	case run.Event:
		r.quotes(record.Text, record.Said())
		return
	case run.Result:
		r.result(record)
		return
	default:
		r.readSpecially(record)
	}
	for field, member := range value.Fields() {
		read := fieldReaders[[2]string{value.Type().String(), field.Name}]
		if read == nil {
			read = (*reader).said
		}
		if field.IsExported() {
			r.walk(member, read)
		}
	}
}

// readSpecially reads the fields whose meaning depends on another field, or which make up a row.
func (r *reader) readSpecially(record any) {
	switch record := record.(type) {
	case run.Request:
		r.row(slices.Sorted(maps.Keys(record.Files)))
	case run.Output:
		r.cell(record.Text)
		for _, item := range record.Items {
			r.said(item)
		}
		for _, row := range append([][]string{record.Columns}, record.Rows...) {
			r.row(row)
		}
	case run.Checkpoints:
		r.browserState(string(record.Session))
	case batch.Content:
		r.secretColumns = record.SecretColumns
		r.split(record.Layout.Columns)
	case batch.RowContent:
		r.batchRow(record.Cells)
	case skill.Effect:
		r.split(record.Shows)
	case skill.Mark:
		r.mark(record)
	default:
		r.readOfChat(record)
	}
}

func (r *reader) result(result run.Result) {
	message := ""
	if result.Failure != nil {
		failure := *result.Failure
		failure.Candidates = slices.Clone(failure.Candidates)
		for i, candidate := range failure.Candidates { // a target is mostly markup, which is read as such
			r.typed(candidate.Target)
			failure.Candidates[i].Target = correction.Target{}
		}
		result.Failure, message = &failure, failure.Message
	}
	r.typed(result.Outputs)
	r.quotes(message, result.Said())
}

// batchRow shows a mention among the row's other cells, but for those that are secret.
func (r *reader) batchRow(cells []string) {
	var shown []string
	for i, cell := range cells {
		r.secret = slices.Contains(r.secretColumns, i+1)
		if r.secret {
			r.said(cell)
		} else {
			shown = append(shown, cell)
		}
	}
	r.secret = false
	r.quotes(strings.Join(shown, " | "), shown)
	r.split(shown)
	r.secret = true
	r.split(cells)
	r.secret = false
}

func (r *reader) mark(mark skill.Mark) {
	switch mark.By {
	case "label", "column", "heading", "text":
		r.template(mark.Value)
	case "href":
		r.address(mark.Value)
	default:
		r.markup(mark.Value)
	}
}
