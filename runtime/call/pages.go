package call

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/shape"
	"github.com/nw/nw/runtime/internal/value"
	"github.com/nw/nw/runtime/words"
)

// nextPage is the way to a further page: a URL, or a new value for an argument.
type nextPage struct {
	url *url.URL
	arg value.Value
}

func (n nextPage) exists() bool { return n.url != nil || n.arg.Kind != value.Absent }

func (n nextPage) String() string {
	if n.url != nil {
		return n.url.String()
	}
	return n.arg.Text
}

// pager merges the lists of successive pages.
type pager struct {
	*run
	paging connector.Paging
	// last is the latest page taken, and list its items.
	last page
	list shape.JSON
	// position is the page number or offset of last.
	position int

	merged         shape.JSON
	pages, shown   int
	firstPageItems int
}

// fetchMore follows pagination for up to nw_pages pages. It never fails: it
// returns the pages that it got, and says why it stopped early.
func (r *run) fetchMore(ctx context.Context, first page) answer {
	p := pager{run: r, merged: shape.JSON{'['}}
	if r.entry.Paging != nil {
		p.paging = *r.entry.Paging
	}
	p.position = p.paging.First
	for i, arg := range r.entry.Args {
		if n, err := strconv.Atoi(r.values[i].Text); err == nil && arg.Name == p.paging.Arg {
			p.position = n
		}
	}
	if p.paging.Items == "" || !first.data.At(p.paging.Items).IsArray() {
		p.paging.Items = findList(first.data)
	}
	if !first.data.At(p.paging.Items).IsArray() {
		if link := nextLink(first.response); link != nil {
			first.extras = append(first.extras, r.describeNext(first, nextPage{url: link}))
		}
		first.note("incomplete", "nw_pages found no list to merge in the answer, so this is one page.")
		return first.answer
	}
	p.take(first, p.sizeOf(ctx, first))
	next, stopped := p.follow(ctx)

	// The last page frames the items, so that its cursor is the one shown.
	result := p.last.answer
	result.data = p.last.data.With(p.paging.Items, append(p.merged, ']'))
	result.extras = append(result.extras, number("pages", p.pages))
	if next.exists() {
		result.extras = append(result.extras, r.describeNext(p.last, next))
	}
	if stopped != "" {
		result.note("incomplete", "Stopped after page "+strconv.Itoa(p.pages)+": "+stopped+".")
	}
	return result
}

// follow takes pages until there is none or enough. It returns the way to the
// next one, and the reason if it stopped short.
func (p *pager) follow(ctx context.Context) (next nextPage, stopped string) {
	seen := map[string]bool{p.last.request.URL.String(): true}
	for i, arg := range p.entry.Args {
		if arg.Name == p.paging.Arg && p.values[i].Kind != value.Absent {
			seen[p.values[i].Text] = true
		}
	}
	for {
		next = p.next()
		switch {
		case !next.exists() && p.more() == "true":
			return next, "the API says that there is more, but not how to get it"
		case !next.exists():
			return next, ""
		case seen[next.String()]:
			return nextPage{}, "the API pointed back to a page that was already read"
		case p.pages == p.reserved.pages:
			return next, ""
		case next.url != nil && connector.Origin(next.url) != connector.Origin(p.last.request.URL):
			return next, "the next page is on another origin"
		}
		seen[next.String()] = true
		if p.Progress != nil {
			p.Progress("fetching page " + strconv.Itoa(p.pages+1))
		}
		further, err := p.fetchNext(ctx, next)
		if err != nil {
			e := p.explain(err)
			return next, fmt.Sprintf("the next one failed with %s: %.300s", e.Code, e.Message)
		}
		list, size := further.data.At(p.paging.Items), p.sizeOf(ctx, further)
		switch {
		case !list.IsArray() && !lacksList(further.data, list):
			return next, "the next one holds no list"
		case len(list) > len("[]") && slices.Equal(list, p.list):
			return nextPage{}, "the API sent the same page again"
		case int64(len(p.merged)+len(list)) > p.options.MaxUpstreamBytes, p.shown+size > int(p.options.MaxResultBytes)*15/16:
			return next, "one more would not fit in a result; go on from next, or select less with nw_fields"
		}
		if !list.IsArray() { // some APIs leave out an empty list
			further.data = withList(further.data, p.paging.Items)
		}
		p.take(further, size)
	}
}

// lacksList tells a page that leaves out its empty list from something else
// altogether, such as a sign-in form.
func lacksList(data, list shape.JSON) bool {
	return string(list) == "null" || (list == nil && (data == nil || data[0] == '{'))
}

// withList gives a page an empty list at path.
func withList(data shape.JSON, path string) shape.JSON {
	if data.At(path) != nil || path == "" {
		return data.With(path, shape.JSON("[]"))
	}
	for i, c := range path {
		if c != '.' || i == 0 {
			continue
		}
		if inner := data.At(path[:i]); inner != nil {
			return data.With(path[:i], withList(inner, path[i+1:]))
		}
	}
	filled := append(value.Quote(shape.JSON{'{'}, path), ":[]"...)
	if len(data) > len("{}") && data[0] == '{' {
		return append(append(filled, ','), data[1:]...)
	}
	return append(filled, '}')
}

// sizeOf is how much of the result a page would take.
func (p *pager) sizeOf(ctx context.Context, pg page) int {
	projected, _, _ := p.project(ctx, pg.data) // a failure comes again, and is reported, on the whole
	return len(projected)
}

func (p *pager) take(pg page, size int) {
	if p.pages > 0 {
		p.position = p.nextPosition()
	}
	p.last, p.list = pg, pg.data.At(p.paging.Items)
	p.pages++
	p.shown += size
	if p.pages == 1 {
		p.firstPageItems, _ = countItems(p.list)
	}
	if items := p.list[1 : len(p.list)-1]; len(items) > 0 {
		if len(p.merged) > 1 {
			p.merged = append(p.merged, ',')
		}
		p.merged = append(p.merged, items...)
	}
}

func countItems(list shape.JSON) (count int, last shape.JSON) {
	for _, item := range list.Kids() {
		count, last = count+1, item
	}
	return count, last
}

func (p *pager) nextPosition() int {
	if p.paging.Style == connector.ByOffset {
		count, _ := countItems(p.list)
		return p.position + count
	}
	return p.position + 1
}

// more is what the last page says of further ones: "true", "false" or nothing.
func (p *pager) more() string {
	if p.paging.More == "" {
		return ""
	}
	return string(p.last.data.At(p.paging.More))
}

// tokenOf is the text of a cursor or a URL. Some APIs end with false instead of null.
func tokenOf(j shape.JSON) string {
	if !j.IsScalar() || string(j) == "false" || string(j) == "true" {
		return ""
	}
	return j.Text()
}

// next reads the way onward from the last page.
func (p *pager) next() nextPage {
	if link := nextLink(p.last.response); link != nil || findLink(p.last.response, "prev", "previous") != nil {
		return nextPage{url: link}
	}
	data, more := p.last.data, p.more()
	if more == "false" {
		return nextPage{}
	}
	count, last := countItems(p.list)
	var token string
	switch p.paging.Style {
	case connector.ByURL:
		text := tokenOf(data.At(p.paging.Next))
		if u, err := p.last.response.URL.Parse(text); err == nil && text != "" {
			return nextPage{url: u}
		}
	case connector.ByCursor:
		if p.paging.Next == "" {
			p.paging.Next = findCursor(data)
		}
		if p.paging.Next != "" {
			token = tokenOf(data.At(p.paging.Next))
		}
	case connector.ByLastItem:
		token = tokenOf(last.At(p.paging.Next))
	case connector.ByPage, connector.ByOffset:
		if count > 0 && (more == "true" || count >= p.firstPageItems) {
			return nextPage{arg: number(p.paging.Arg, p.nextPosition())}
		}
	}
	if token == "" {
		return nextPage{}
	}
	return nextPage{arg: value.Text(token).Named(p.paging.Arg)}
}

func (p *pager) fetchNext(ctx context.Context, next nextPage) (page, error) {
	if next.url != nil {
		request := *p.last.request
		request.URL = next.url
		return p.fetchPage(ctx, &request)
	}
	values, err := p.entry.binder.Replace(p.values, next.arg)
	if err != nil {
		return page{}, err
	}
	request, err := p.build(values)
	if err != nil {
		return page{}, err
	}
	return p.fetchPage(ctx, request)
}

// findList returns the path of the longest list in an answer's top two levels.
func findList(data shape.JSON) string {
	best, bestSize := "", 0
	if data.IsArray() {
		return ""
	}
	for name, kid := range data.Kids() {
		if kid.IsArray() {
			if len(kid) > bestSize {
				best, bestSize = name.Text(), len(kid)
			}
			continue
		}
		for inner, list := range kid.Kids() {
			if list.IsArray() && len(list) > bestSize {
				best, bestSize = name.Text()+"."+inner.Text(), len(list)
			}
		}
	}
	return best
}

// findCursor returns the path of the next cursor, for a spec that does not describe it.
func findCursor(data shape.JSON) string {
	paths := map[string]string{}
	for name, kid := range data.Kids() {
		paths[words.Fold(name.Text())] = name.Text()
		for inner := range kid.Kids() {
			if inner == nil {
				break
			}
			if folded := words.Fold(inner.Text()); paths[folded] == "" {
				paths[folded] = name.Text() + "." + inner.Text()
			}
		}
	}
	for _, name := range connector.CursorFields() {
		if path := paths[name]; path != "" && data.At(path).IsScalar() {
			return path
		}
	}
	return ""
}

// describeNext says how to get the next page. A model cannot open a URL, so it
// also gets the arguments to change.
func (r *run) describeNext(current page, next nextPage) value.Value {
	described := value.Value{Kind: value.Object, Key: "next"}
	changes := value.Value{Kind: value.Object, Key: "arguments"}
	if next.url == nil {
		changes.Kids = []value.Value{next.arg}
	} else {
		public := current.request.Public(next.url)
		query := public.Query()
		for i, arg := range r.entry.Args {
			if texts := query[arg.WireName()]; arg.In == connector.InQuery && arg.Fixed == "" &&
				len(texts) == 1 && texts[0] != r.values[i].Text && !r.values[i].Nested() {
				changes.Kids = append(changes.Kids, r.entry.binder.Retype(value.Text(r.scrub(texts[0])).Named(arg.Name)))
			}
		}
		described.Kids = []value.Value{value.Text(r.scrub(public.String())).Named("url")}
	}
	if len(changes.Kids) > 0 {
		described.Kids = slices.Insert(described.Kids, 0, changes)
	}
	return described
}
