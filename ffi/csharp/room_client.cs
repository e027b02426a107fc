// Plays a seat of a hosted room over .NET's own WebSocket, with no pack and no native library. It gives
// the first legal answer to each prompt, and comes back to its seat if the connection is lost.
//
//   room_client LINK NAME

using System;
using System.Collections.Generic;
using System.IO;
using System.Net.WebSockets;
using System.Security.Cryptography;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Fuda;
using Newtonsoft.Json.Linq;

var address = new Uri("ws" + args[0].Substring("http".Length));
// The seat belongs to this token. Store it, to come back after a restart of the program too.
var token = RandomHex();
var outbox = new Queue<string>();
var isOver = false;

var client = new Client(send: outbox.Enqueue);
client.Asked += prompt => client.Answer(prompt.Nth(0));
client.Ended += outcome => Console.WriteLine(outcome.Text);

while (!isOver)
{
    try { await Visit(); }
    catch (Exception error) when (error is WebSocketException or IOException)
    {
        Console.Error.WriteLine($"Connecting again: {error.Message}");
        await Task.Delay(500);
    }
}

// One connection. The stream starts again on each, with any ask whose answer was not stored.
async Task Visit()
{
    using var socket = new ClientWebSocket();
    await socket.ConnectAsync(address, CancellationToken.None);
    outbox.Clear();
    Send(new JObject { ["type"] = "join", ["protocol"] = 1, ["token"] = token, ["language"] = "en" });
    while (!isOver)
    {
        while (outbox.TryDequeue(out var line))
            await socket.SendAsync(Encoding.UTF8.GetBytes(line), WebSocketMessageType.Text, true, CancellationToken.None);
        foreach (var line in (await Receive(socket)).Split('\n')) Hear(line);
    }
}

void Hear(string line)
{
    // The client skips the room's own messages.
    client.Receive(line);
    client.Run();
    var message = JObject.Parse(line);
    switch ((string)message["type"])
    {
        case "room" when (string)message["kind"] != "hosted":
            Fail("this is not a hosted room");
            break;
        case "room" when (string)message["phase"] == "lobby" && (int?)message["you"] == null:
            // Drawn now that the server has committed to its part of the seed.
            Send(new JObject { ["type"] = "sit", ["name"] = args[1], ["entropy"] = RandomHex() });
            break;
        case "error" when (bool)message["fatal"]:
            Fail((string)message["message"]);
            break;
        case "error":
            // Nothing has changed. A new connection starts from the room as it is.
            throw new IOException((string)message["message"]);
        case "record":
            isOver = true;
            break;
    }
}

void Send(JObject command) => outbox.Enqueue(command.ToString());

static async Task<string> Receive(WebSocket socket)
{
    var (whole, part) = (new MemoryStream(), new byte[4096]);
    while (true)
    {
        var got = await socket.ReceiveAsync(new ArraySegment<byte>(part), CancellationToken.None);
        if (got.MessageType == WebSocketMessageType.Close) throw new IOException("the server closed the connection");
        whole.Write(part, 0, got.Count);
        if (got.EndOfMessage) return Encoding.UTF8.GetString(whole.ToArray());
    }
}

static string RandomHex()
{
    var bytes = new byte[16];
    RandomNumberGenerator.Fill(bytes);
    return BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();
}

static void Fail(string why)
{
    Console.Error.WriteLine(why);
    Environment.Exit(1);
}
