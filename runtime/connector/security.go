package connector

// Security lists alternatives, each naming the schemes that it needs together.
// An empty alternative is anonymous access.
type Security [][]string

// Scheme is one way to put a credential on a request.
type Scheme struct {
	Name string
	In   Location
	// Param is the header, query parameter or cookie that carries it.
	Param string
	// Prefix, such as "Bearer", goes before the secret with a space.
	Prefix string
	// Base64 encodes the secret, as HTTP Basic does with user:password.
	Base64 bool
	// Secrets are the variables that may hold it; the first one set wins.
	Secrets []string
}

// Scheme finds a scheme by name.
func (c *Connector) Scheme(name string) *Scheme {
	for i := range c.Schemes {
		if c.Schemes[i].Name == name {
			return &c.Schemes[i]
		}
	}
	return nil
}

// SecurityOf returns the alternatives that apply to a tool.
func (c *Connector) SecurityOf(t *Tool) Security {
	if t.Security != nil {
		return t.Security
	}
	return c.Security
}
