using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Fuda.Interop
{
    /// <summary>
    /// All that native code calls. IL2CPP needs each to be static and marked; the delegates are static so
    /// that they are never collected; and no exception gets out.
    /// </summary>
    internal static unsafe class Callbacks
    {
        public static readonly Native.fuda_rules_bind_body_delegate Bound = RunBound;
        public static readonly Native.fuda_game_edit_body_delegate Edit = RunEdit;
        public static readonly Native.fuda_compile_listener_delegate Diagnosed = HearDiagnostic;
        public static readonly Native.fuda_game_import_listener_delegate Lost = HearLoss;

        [ThreadStatic] private static Exception thrown;

        /// <summary>What a callback on this thread last threw, once.</summary>
        public static Exception TakeThrown()
        {
            var taken = thrown;
            thrown = null;
            return taken;
        }

        private static T Target<T>(void* user) => (T)GCHandle.FromIntPtr((IntPtr)user).Target;

        [MonoPInvokeCallback(typeof(Native.fuda_rules_bind_body_delegate))]
        private static int RunBound(FudaTable* table, void* user) => Run(table, user);

        [MonoPInvokeCallback(typeof(Native.fuda_game_edit_body_delegate))]
        private static int RunEdit(FudaTable* table, void* user) => Run(table, user);

        private static int Run(FudaTable* table, void* user)
        {
            BodyContext context = null;
            try
            {
                var binding = Target<Binding>(user);
                context = BodyContext.Open(binding.Rules, table);
                binding.Body(new Table(context));
                return (int)Status.Ok;
            }
            catch (Exception exception)
            {
                thrown = exception;
                // Passing a failed action's status on lets the engine name the fault.
                return (int)(exception is FudaException failure ? failure.Status : Status.Fault);
            }
            finally
            {
                context?.Close();
            }
        }

        [MonoPInvokeCallback(typeof(Native.fuda_compile_listener_delegate))]
        private static void HearDiagnostic(FudaDiagnostic* diagnostic, void* user)
        {
            try { Target<List<Diagnostic>>(user).Add(new Diagnostic(diagnostic)); }
            catch (Exception exception) { thrown = exception; }
        }

        [MonoPInvokeCallback(typeof(Native.fuda_game_import_listener_delegate))]
        private static void HearLoss(FudaLoss* loss, void* user)
        {
            try { Target<List<Loss>>(user).Add(new Loss(loss)); }
            catch (Exception exception) { thrown = exception; }
        }
    }

    /// <summary>IL2CPP knows this attribute by its name, so the assembly need not refer to UnityEngine.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;
        public Type Type { get; }
    }

    internal sealed class Binding
    {
        public Rules Rules;
        public Action<Table> Body;
    }

    /// <summary>A user pointer for the length of one call.</summary>
    internal unsafe ref struct User
    {
        private GCHandle handle;

        public User(object target) => handle = GCHandle.Alloc(target);
        public void* Pointer => (void*)GCHandle.ToIntPtr(handle);
        public void Dispose() => handle.Free();
    }

    /// <summary>
    /// The native table and its view, while a body runs. Contexts are reused, to make no garbage; the count
    /// of their uses shows up a <see cref="Fuda.Table"/> that has been kept too long.
    /// </summary>
    internal sealed unsafe class BodyContext
    {
        [ThreadStatic] private static BodyContext spare;
        private BodyContext nextSpare;

        public EngineView View { get; } = new();
        public FudaTable* Table { get; private set; }

        public static BodyContext Open(Rules rules, FudaTable* table)
        {
            FudaView view;
            Native.fuda_table_view(table, &view).Check();
            var context = spare ?? new BodyContext();
            spare = context.nextSpare;
            (context.View.Rules, context.View.Raw) = (rules, view);
            context.Table = table;
            return context;
        }

        public void Close()
        {
            View.Use++;
            View.Rules = null;
            nextSpare = spare;
            spare = this;
        }
    }
}
