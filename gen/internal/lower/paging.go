package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/schema"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

// Names, as words.Fold gives them, in the order in which they are preferred.
var (
	cursorArguments = strings.Fields(`pagetoken cursor startcursor pagecursor nextpagetoken nexttoken nextcursor continuationtoken
		paginationtoken continue marker pageafter after page`)
	pageArguments   = strings.Fields("page pagenumber pageno pagenum pageindex")
	offsetArguments = strings.Fields("offset pageoffset startat skip startindex")
	urlFields       = strings.Fields("odatanextlink nextlink nextpageuri nextpageurl nextpagelink nexturl nexthref")
	moreFields      = strings.Fields("hasmore hasnextpage hasnext more")
	listFields      = strings.Fields("data items value values results records entries")
)

func (l *lowering) setPaging(tool *Tool, answer answer) {
	given := tool.override.Paging
	if given == nil {
		if tool.Kind == connector.Read && answer.mayBeJSON {
			tool.Paging = l.inferPaging(tool, answer)
		}
		return
	}
	at := tool.override.Node.Get("pagination")
	if tool.Kind != connector.Read {
		l.diags.Errorf(at.Pos, "%s is not a read tool, so it is never run for several pages", tool.action).WithFix("if it only reads, add kind: read")
	}
	paging := *given
	if i := slices.IndexFunc(tool.Args, func(a connector.Arg) bool {
		return a.Fixed == "" && (a.Name == paging.Arg || a.WireName() == paging.Arg)
	}); i >= 0 {
		paging.Arg = tool.Args[i].Name
	} else if paging.Arg != "" {
		l.diags.Errorf(at.Get("argument").Pos, "%s has no argument %s that a caller can set", tool.action, paging.Arg)
	}
	tool.Paging = &paging
}

// inferPaging goes by the names that APIs commonly use. It prefers what the
// answer says of the next page to counting pages.
func (l *lowering) inferPaging(tool *Tool, answer answer) *connector.Paging {
	argument := func(names []string, types schema.Types) int {
		for _, name := range names {
			for i, a := range tool.Args {
				if (a.In == connector.InQuery || a.In == connector.InField) && a.Fixed == "" && words.Fold(a.WireName()) == name &&
					l.Schemas.View(tool.Schemas[i]).Types()&types != 0 {
					return i
				}
			}
		}
		return -1
	}
	field := func(names []string, kinds ...string) string {
		for _, name := range names {
			for _, f := range answer.fields {
				if f.name == name && slices.Contains(kinds, f.kind) {
					return f.path
				}
			}
		}
		return ""
	}
	paging := &connector.Paging{More: field(moreFields, "boolean"), Items: field(listFields, "array")}
	cursor, lastItem := argument(cursorArguments, schema.String), argument([]string{"startingafter"}, schema.String)
	page, offset := argument(pageArguments, schema.Integer), argument(offsetArguments, schema.Integer)
	nextCursor, nextURL := field(connector.CursorFields(), "string"), field(urlFields, "string")
	if cursor < 0 && nextURL == "" {
		nextURL = field([]string{"next", "nextpage"}, "string")
	}
	switch {
	case nextURL != "":
		paging.Style, paging.Next = connector.ByURL, nextURL
	case cursor >= 0 && nextCursor != "":
		paging.Style, paging.Arg, paging.Next = connector.ByCursor, tool.Args[cursor].Name, nextCursor
	case lastItem >= 0:
		paging.Style, paging.Arg, paging.Next = connector.ByLastItem, tool.Args[lastItem].Name, "id"
	case cursor >= 0 && !answer.hasLink && !slices.Contains([]string{"after", "page"}, words.Fold(tool.Args[cursor].WireName())):
		paging.Style, paging.Arg = connector.ByCursor, tool.Args[cursor].Name // the runtime looks for the cursor
	case answer.hasLink:
		paging.Style = connector.ByLink
	case page >= 0:
		paging.Style, paging.Arg, paging.First = connector.ByPage, tool.Args[page].Name, firstPosition(tool.Schemas[page], 1)
	case offset >= 0:
		paging.Style, paging.Arg, paging.First = connector.ByOffset, tool.Args[offset].Name, firstPosition(tool.Schemas[offset], 0)
	default:
		return nil
	}
	return paging
}

// firstPosition is where the spec says that pages or offsets start.
func firstPosition(s *schema.Schema, fallback int) int {
	switch cmp.Or(s.Default, s.Limit("minimum")).String() {
	case "0":
		return 0
	case "1":
		return 1
	default:
		return fallback
	}
}
