package web

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"rote/internal/access/auth"
)

// contract is the OpenAPI document as a client reads it, with its objects closed so that a field that it lacks is noticed.
type contract struct {
	operations []*contractOperation
}

type contractOperation struct {
	*openapi3.Operation
	method, path string
	pattern      *regexp.Regexp
	succeeded    atomic.Bool
}

var (
	theContract  contract
	loadContract sync.Once
)

func (c *contract) load(d Deps) {
	written, _ := describeAPI(routes(d)) // TestOpenAPIDescribesEveryRoute reports the error
	doc := must(openapi3.NewLoader().LoadFromData(must(written.MarshalJSON())))
	for _, schema := range doc.Components.Schemas {
		if open := &schema.Value.AdditionalProperties; open.Schema == nil {
			open.Has = new(false)
		}
	}
	for _, path := range doc.Paths.InMatchingOrder() {
		pattern := regexp.MustCompile("^" + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "[^/]+") + "$")
		for method, operation := range doc.Paths.Value(path).Operations() {
			c.operations = append(c.operations, &contractOperation{Operation: operation, method: method, path: path, pattern: pattern})
		}
	}
}

// holdToContract fails the test if a reply, or a request that was accepted, is not as the OpenAPI document says. Every s.do calls it.
func (s *site) holdToContract(request *http.Request, sent string, got reply) {
	s.t.Helper()
	loadContract.Do(func() { theContract.load(s.Deps) })
	i := slices.IndexFunc(theContract.operations, func(o *contractOperation) bool {
		return o.method == request.Method && o.pattern.MatchString(request.URL.EscapedPath())
	})
	if i < 0 {
		return
	}
	o := theContract.operations[i]
	err := o.checkReply(got)
	if got.status/100 == 2 {
		o.succeeded.Store(true)
		err = errors.Join(err, o.checkQuery(request.URL.Query()), o.checkBody(sent))
	}
	if err != nil {
		s.t.Errorf("%s %s (%d) is not as handlers/openapi describes it: %.600v", o.method, o.path, got.status, err)
	}
}

func (o *contractOperation) checkReply(got reply) error {
	response := o.Responses.Status(got.status)
	kind, _, _ := mime.ParseMediaType(got.header.Get("Content-Type"))
	if got.status >= 400 && (response == nil || response.Value.Content.Get(kind) == nil) {
		response = o.Responses.Default()
	}
	switch {
	case response == nil:
		return errors.New("it has no such status")
	case response.Value.Content == nil && got.body == "":
		return nil
	case len(response.Value.Content) == 0 || response.Value.Content.Get(kind) == nil:
		return fmt.Errorf("it has no reply of the type %s", kind)
	case !strings.HasSuffix(kind, "json"):
		return nil
	}
	return conforms("the reply", got.body, response.Value.Content.Get(kind).Schema)
}

func (o *contractOperation) checkQuery(query url.Values) error {
	for name := range query {
		if o.Parameters.GetByInAndName("query", name) == nil {
			return fmt.Errorf("it has no parameter %s", name)
		}
	}
	return nil
}

// checkBody leaves alone what is taken more freely than the document promises: files, lenient bodies and UTF-16.
func (o *contractOperation) checkBody(sent string) error {
	if o.RequestBody == nil || o.RequestBody.Value.Extensions["x-ignores-unknown-fields"] != nil || !json.Valid([]byte(sent)) {
		return nil
	}
	if form := o.RequestBody.Value.Content["application/json"]; form != nil {
		return conforms("the request", sent, form.Schema)
	}
	return nil
}

func conforms(what, body string, schema *openapi3.SchemaRef) error {
	var value any
	err := json.Unmarshal([]byte(body), &value)
	if err == nil {
		err = schema.Value.VisitJSON(value)
	}
	if wrong, ok := errors.AsType[*openapi3.SchemaError](err); ok {
		return fmt.Errorf("%s, at /%s: %w", what, strings.Join(wrong.JSONPointer(), "/"), wrong)
	}
	return err
}

// unlessAnOperationIsUntried turns a whole run's success into a failure if no test saw one of the API's operations succeed.
func unlessAnOperationIsUntried(code int) int {
	for _, name := range []string{"test.run", "test.skip", "test.list"} {
		if code != 0 || flag.Lookup(name).Value.String() != "" {
			return code
		}
	}
	for _, o := range theContract.operations {
		if strings.HasPrefix(o.path, apiPrefix) && !o.succeeded.Load() {
			fmt.Printf("FAIL: no test calls %s %s with success, so its reply was never held to the OpenAPI document\n", o.method, o.path)
			code = 1
		}
	}
	return code
}

func TestOpenAPIDescribesEveryRoute(t *testing.T) {
	s := newSite(t)
	if _, err := describeAPI(routes(s.Deps)); err != nil {
		t.Error(err)
	}
	doc := must(openapi3.NewLoader().LoadFromData([]byte(s.get(apiPrefix + "/openapi.json").is(200).body)))
	if err := doc.Validate(t.Context()); err != nil {
		t.Errorf("the served document is not valid: %v", err)
	}
	if role := doc.Paths.Value(apiPrefix + "/hosts/{host}").Delete.Extensions["x-role"]; role != "admin" {
		t.Errorf("forgetting a host is said to need the role %v", role)
	}
}

func TestAPIReference(t *testing.T) {
	s := newSite(t).as("vi", auth.Viewer)
	runs := s.get("/api-reference").is(200, "/api/v1/runs/{id}/events", "Idempotency-Key", `href="#schema-RunRequest"`, `id="schema-TargetInput"`, "Quoted values are slots")
	for _, group := range regexp.MustCompile(`href="(/api-reference\?group=[^"]+)"`).FindAllStringSubmatch(runs.body, -1) {
		page := s.get(group[1]).is(200)
		for _, link := range regexp.MustCompile(`href="#(schema-\w+)"`).FindAllStringSubmatch(page.body, -1) {
			page.is(200, `id="`+link[1]+`"`)
		}
	}
	s.get("/api-reference?group=Webhooks").is(200, "Admin", `id="schema-WebhookMessage"`).lacks("/api/v1/runs/{id}")
	s.get("/api-reference?group=none").is(404)
}

func TestTheContractNoticesAWrongReply(t *testing.T) {
	s := newSite(t)
	good := s.api("GET", "/runs/"+s.addRun(shop, "Export").ID, "").is(200)
	o := theContract.operations[slices.IndexFunc(theContract.operations, func(o *contractOperation) bool { return o.OperationID == "getRun" })]
	for from, to := range map[string]string{
		`"status":"queued"`: `"status":"done"`, `"outputs":{}`: `"outputs":null`, `"model_calls":0,`: ``, `"via":`: `"extra":1,"via":`, `"skill":null`: `"skill":{"id":1}`,
	} {
		wrong := good
		if wrong.body = strings.Replace(good.body, from, to, 1); o.checkReply(wrong) == nil {
			t.Errorf("a reply with %s in place of %s passed", to, from)
		}
	}
}
