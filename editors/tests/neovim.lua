-- Edits a copy of concentration through Neovim's own client, set up by the manual's lines.
--
--   nvim --clean --headless -l editors/tests/neovim.lua FOLDER      with `fuda` on the PATH
local folder = arg[1]
local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(load(manual:match("```lua\n(.-)```")))()
vim.cmd("filetype on")
vim.o.swapfile = false

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function same(found, expected)
  assert(vim.deep_equal(found, expected), vim.inspect(found) .. " is not " .. vim.inspect(expected))
end

local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(folder .. "/" .. name))
  wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, "there is no " .. pattern)
end

local function has(pattern)
  return function() return vim.fn.search(pattern, "cnw") > 0 end
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  -- Only with the buffer's own number does the client first send the edits that it has held back.
  local buffer = vim.api.nvim_get_current_buf()
  return assert(client:request_sync("textDocument/" .. method, params, 60000, buffer)).result
end

local function wait_for_errors(count)
  wait(count .. " errors", function() return #vim.diagnostic.get() == count end)
  return vim.diagnostic.get()[1]
end

vim.fn.writefile({
  "var 𠮷点: Int",
  "rule 加点 { 𠮷点 += tunrs }",
  "fn  twice(n:Int)=n*2",
  'test "it starts at 0" { expect 𠮷点 == 1 }',
}, folder .. "/追加 rules.fuda")
open("追加 rules.fuda")

-- An error after Japanese text, and its fix.
local slip = wait_for_errors(1)
same(vim.api.nvim_buf_get_text(0, slip.lnum, slip.col, slip.end_lnum, slip.end_col, {}), { "tunrs" })
go_to("tunrs")
vim.lsp.buf.code_action({ apply = true })
wait("the fix", has("𠮷点 += turns }"))
wait_for_errors(0)

go_to("turns")
assert(ask("hover").contents.value:find("var turns: Int", 1, true))

vim.lsp.buf.format({ timeout_ms = 60000 })
same(vim.fn.getline(3), "fn twice(n: Int) = n * 2")

-- Half-typed code.
vim.fn.append(2, "rule 配る { table.top!. }")
wait_for_errors(1)
go_to([[!\.\zs ]])
assert(vim.iter(ask("completion")):any(function(item) return item.label == "turn_up" end))
vim.fn.setline(3, "rule 配る { 𠮷点 = twice( }")
go_to([[twice(\zs ]])
same(ask("signatureHelp").signatures[1].label, "fn twice(n: Int) -> Int")
vim.fn.setline(3, "rule 配る { table.add(of_ranks(1..2)) }")
wait_for_errors(0)

-- A test, from its line.
go_to("it starts")
vim.lsp.buf.code_action({ apply = true })
same(wait_for_errors(1).lnum, 4)

-- A rename from unsaved text reaches a file that is not open.
go_to("turns")
vim.lsp.buf.rename("手数")
wait("the rename", has("+= 手数 }"))
vim.cmd("silent wall")
assert(table.concat(vim.fn.readfile(folder .. "/concentration.fuda"), "\n"):find('手数 "手数"', 1, true))
same(vim.system({ "fuda", "check", folder }):wait().stdout, "concentration: no errors\n")

-- Into the library, whose copy goes when the server does.
go_to("of_ranks")
vim.lsp.buf.definition()
wait("the library", function() return vim.fn.expand("%:t") == "playing_cards.fuda" end)
same(vim.fn.expand("<cword>"), "of_ranks")
local copy = vim.fn.expand("%:p")
vim.lsp.get_clients()[1]:stop()
wait("the server to end", function() return vim.fn.filereadable(copy) == 0 end)
print("Neovim: ok\n")
