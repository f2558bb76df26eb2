-- Roles belong to the whole cluster, so another database in it may have made them already.
do $$
declare
    name text;
    -- From version 16, whoever makes a role is its member without the right to take it on.
    needed text := case when current_setting('server_version_num')::integer >= 160000 then 'set' else 'member' end;
begin
    foreach name in array array['anon', 'authenticated', 'service_role', 'practice_staff', 'practice_staff_with_notes'] loop
        begin
            if not exists (select from pg_roles where rolname = name) then
                execute format('create role %I nologin', name);
            end if;
            if not pg_has_role(current_user, name, needed) then
                execute format('grant %I to %I', name, current_user);
            end if;
        exception when insufficient_privilege then
            raise insufficient_privilege using message = format(
                '%1$I may not take on the role %2$I. An administrator must give it CREATEROLE or, if that role exists '
                'already, run: grant %2$I to %1$I', current_user, name);
        end;
    end loop;
    if not pg_has_role('practice_staff_with_notes', 'practice_staff', 'member') then
        grant practice_staff to practice_staff_with_notes;
    end if;
end $$;
